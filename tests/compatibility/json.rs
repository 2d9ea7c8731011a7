//! Checks that a release's JSON document is a subset of today's.

use std::mem::discriminant;

use serde_json::{Value, json};

/// These fields hold measurements, wording or places in the cache, so only their types are
/// compared.
const VARYING: [&str; 6] =
    ["cpu_ms", "wall_ms", "cases/memory_kib", "message", "error", "output_file"];

/// The error names the first field that is gone or has changed.
pub fn check_subset(released: &Value, current: &Value) -> Result<(), String> {
    compare(released, current, "")
}

/// `path` is a JSON pointer to both values.
fn compare(released: &Value, current: &Value, path: &str) -> Result<(), String> {
    let is_kept = match (released, current) {
        (Value::Object(fields), Value::Object(current)) => {
            return fields.iter().try_for_each(|(name, released)| {
                let path = format!("{path}/{name}");
                compare(released, current.get(name).ok_or(format!("{path} is gone"))?, &path)
            });
        }
        // A later release may warn of more, and may give or drop advice.
        (Value::Array(old), Value::Array(new)) if is_field(path, "warnings") => {
            new.len() >= old.len() && new.iter().all(Value::is_string)
        }
        _ if is_field(path, "hint") => current.is_string() || current.is_null(),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let mut pairs = old.iter().zip(new).enumerate();
            return pairs
                .try_for_each(|(at, (old, new))| compare(old, new, &format!("{path}/{at}")));
        }
        _ if VARYING.iter().any(|field| is_field(path, field)) => has_same_type(released, current),
        _ => released == current,
    };
    if is_kept { Ok(()) } else { Err(format!("{path} was {released}, and is now {current}")) }
}

/// Returns whether `path`, without its array indices, ends in `field`.
fn is_field(path: &str, field: &str) -> bool {
    let names = Vec::from_iter(path.split('/').filter(|part| part.parse::<usize>().is_err()));
    names.join("/").ends_with(&format!("/{field}"))
}

/// A typed reader of an integer refuses a fraction, so those are different types.
fn has_same_type(released: &Value, current: &Value) -> bool {
    discriminant(released) == discriminant(current) && (current.is_u64() || !released.is_u64())
}

#[test]
fn additions_and_new_measurements_are_compatible() {
    let released = json!({"warnings": [], "cases": [{"memory_kib": 1, "message": "a"}]});
    let current = json!({"warnings": ["b"], "cases": [{"memory_kib": 2, "message": "c", "d": 3}]});
    assert_eq!(check_subset(&released, &current), Ok(()));
}

#[test]
fn a_field_that_is_gone_or_has_another_type_or_value_is_a_break() {
    for (released, current) in [
        (json!({"hint": null}), json!({})),
        (json!({"verdict": "AC"}), json!({"verdict": "OK"})),
        (json!({"cpu_ms": 1.5}), json!({"cpu_ms": "1.5"})),
        (json!({"error": null}), json!({"error": "broken"})),
        (json!({"warnings": ["a"]}), json!({"warnings": [{"message": "a"}]})),
        (json!({"cases": [{"name": "1"}]}), json!({"cases": []})),
        (json!({"cases": [{"memory_kib": 1}]}), json!({"cases": [{"memory_kib": 1.5}]})),
        (json!({"limits": {"memory_kib": 1}}), json!({"limits": {"memory_kib": 2}})),
    ] {
        assert!(check_subset(&released, &current).is_err(), "{released} against {current}");
    }
}
