use planlens_config::edit::{Edit, remove, set, set_value};
use planlens_config::{Module, ResourceBlock, evaluate};
use planlens_source::Sources;

use crate::support::{address, path, schema, sources};

/// Edits a resource's body, in which `|` stands for a line break.
fn edited(body: &str, make: impl Fn(&Sources, &ResourceBlock) -> Option<Edit>) -> Option<String> {
    const HEADER: &str = "resource \"demo_box\" \"x\" ";
    let [plain, windows] = ["\n", "\r\n"].map(|newline| {
        let sources = sources(&[("main.tf", &format!("{HEADER}{}", body.replace('|', newline)))]);
        let (module, _) = Module::parse(&sources);
        Some(
            make(&sources, module.resource(&address())?)?
                .apply(&sources)?
                .1
                .strip_prefix(HEADER)?
                .replace(newline, "|"),
        )
    });
    assert!(plain == windows || !body.contains('|'), "{plain:?} {windows:?}");
    plain
}

#[test]
fn setting_keeps_the_rest_as_typed() {
    for (before, at, after) in [
        ("{|  text  = \"a\" # why|}", "text", Some("{|  text  = V # why|}")),
        ("{}", "text", Some("{|  text = V|}")),
        ("{ tags = {} }", "text", Some("{|  tags = {}|  text = V|}")),
        ("{|\ttags = {} # why|}", "text", Some("{|\ttags = {} # why|\ttext = V|}")),
        ("{}", "rules.0.key", Some("{|  rules = [{ key = V }]|}")),
        ("{ rules = null }", "rules.0", Some("{ rules = [V] }")),
        ("{ rules = [{ size = 1 }] }", "rules.0.key", Some("{ rules = [{ size = 1, key = V }] }")),
        ("{ rules = [{}] }", "rules.0.key", Some("{ rules = [{ key = V }] }")),
        ("{|  rules = [|    {},|  ]|}", "rules.1", Some("{|  rules = [|    {},|    V,|  ]|}")),
        ("{|  row {}|  row {|    key = 1|  }|}", "row.1.key", Some("{|  row {}|  row {|    key = V|  }|}")),
        ("{|  solo {}|}", "solo.key", Some("{|  solo {|    key = V|  }|}")),
        ("{ rules = local.rules }", "rules.0.key", None),
    ] {
        assert_eq!(edited(before, |sources, block| set(sources, block, &path(at), "V")).as_deref(), after);
    }
}

#[test]
fn removing_takes_commas_and_lines_along() {
    for (before, at, after) in [
        ("{|  text = 1|  tags = {}|}", "text", Some("{|  tags = {}|}")),
        ("{ rules = [1, 2, 3] }", "rules.1", Some("{ rules = [1, 3] }")),
        ("{ rules = [1, 2] }", "rules.1", Some("{ rules = [1] }")),
        ("{|  row {}|  text = 1|  row {}|}", "row", Some("{|  text = 1|}")),
        ("{|  row { key = 1 }|  row {}|}", "row.0", Some("{|  row {}|}")),
        ("{}", "text", None),
    ] {
        assert_eq!(edited(before, |sources, block| remove(sources, block, &path(at))).as_deref(), after);
    }
}

#[test]
fn a_value_is_written_as_the_schema_has_it() {
    let two = r#"[{ id = "i", key = "a", size = null }, { key = null }]"#;
    for (before, at, value, after) in [
        ("{}", "rules", two, "{|  rules = [{ key = \"a\" }, {}]|}"),
        ("{}", "row", two, "{|  row {|    key = \"a\"|  }|  row {}|}"),
        ("{|  row { size = 1 }|  text = 1|  row {}|}", "row", "[{}]", "{|  row {}|  text = 1|}"),
        ("{|  row {}|  text = 1|}", "row", "[]", "{|  text = 1|}"),
        ("{|  row { size = 1 }|}", "row.0", "{}", "{|  row {}|}"),
        ("{|  row { size = 1 }|}", "row.1", "{}", "{|  row { size = 1 }|  row {}|}"),
        ("{|  row { size = 1 }|}", "row.0.size", "2", "{|  row { size = 2 }|}"),
        ("{}", "solo.size", "2", "{|  solo {|    size = 2|  }|}"),
    ] {
        let value = evaluate(value).unwrap();
        let after_edit = edited(before, |sources, block| set_value(sources, block, &path(at), &value, &schema()));
        assert_eq!(after_edit.as_deref(), Some(after));
    }
}
