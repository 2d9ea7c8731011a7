//! Reads and sets an option among a compiler's flags, as `--name=value` or as `--name value`.

/// The value of the last option called `name`, which is the one that a compiler obeys.
pub fn option_in<'a>(flags: &'a [String], name: &str) -> Option<&'a str> {
    flags.iter().enumerate().rev().find_map(|(at, flag)| match flag.strip_prefix(name)? {
        "" => flags.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    })
}

/// Adds `option`, such as `--edition=2024`, in place of any others of its name.
pub fn set_option(flags: &mut Vec<String>, option: &str) {
    if let Some((name, _)) = option.split_once('=') {
        while let Some(at) = flags.iter().position(|flag| flag == name) {
            flags.drain(at..flags.len().min(at + 2));
        }
        flags.retain(|flag| flag.split_once('=').is_none_or(|(own, _)| own != name));
    }
    flags.push(option.to_owned());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_found_and_replaced_however_it_is_spelt() {
        for (old, value) in [
            (&["--edition", "2024", "-O"][..], Some("2024")),
            (&["--edition=2015", "-O", "--edition=2024"], Some("2024")),
            (&["-O"], None),
        ] {
            let mut flags: Vec<String> = old.iter().map(|&flag| flag.to_owned()).collect();
            assert_eq!(option_in(&flags, "--edition"), value);
            set_option(&mut flags, "--edition=2018");
            assert_eq!(flags, ["-O", "--edition=2018"]);
        }
    }
}
