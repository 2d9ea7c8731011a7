problem_format_version: 2025-09
name: Modern
limits:
  time_limit: 5
