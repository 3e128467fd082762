//! Writes state files without the help of planlens, whose reading of them is under test.

use serde_json::{Value, json};

use crate::case::pretty;

pub fn file(resources: &[Value], outputs: &Value) -> String {
    pretty(&json!({
        "version": 4,
        "terraform_version": "1.15.5",
        "serial": 1,
        "lineage": "00000000-0000-0000-0000-000000000000",
        "outputs": outputs,
        "resources": resources,
    }))
}

pub fn resource(address: &str, instances: Vec<Value>) -> Value {
    let (ty, name) = address.split_once('.').expect("a type and a name");
    let source =
        if ty == "terraform_data" { "terraform.io/builtin/terraform" } else { "registry.terraform.io/hashicorp/demo" };
    json!({"mode": "managed", "type": ty, "name": name, "provider": format!("provider[{source:?}]"), "instances": instances})
}
