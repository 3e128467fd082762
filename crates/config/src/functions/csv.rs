use planlens_value::{Str, Type, Value};

use super::{Failure, Outcome, string, unknown};
use crate::limits::Limit;

pub fn decode(arguments: &[Value]) -> Outcome {
    let Some(text) = arguments[0].as_str() else { return unknown(Type::Dynamic) };
    Limit::on_values(text.matches([',', '\n']).count())?;
    let records = split_records(&text.replace("\r\n", "\n")).ok_or_else(|| Failure::call("a quote is out of place"))?;
    let (header, rows) = records.split_first().ok_or_else(|| Failure::call("there is no header line"))?;
    let object =
        |row: &Vec<Str>| Value::object(header.iter().cloned().zip(row.iter().map(|field| string(field))).collect());
    let model = object(header);
    if rows.iter().chain([header]).any(|row| row.len() != model.elements().len()) {
        return Err(Failure::call("columns need distinct names, and every line as many fields as the header"));
    }
    Ok(Value::list(model.ty(), rows.iter().map(object).collect()))
}

/// Strictly as in RFC 4180, since Terraform refuses what lenient readers repair.
fn split_records(mut rest: &str) -> Option<Vec<Vec<Str>>> {
    let (mut records, mut record) = (Vec::new(), Vec::new());
    loop {
        if record.is_empty() {
            rest = rest.trim_start_matches('\n');
            if rest.is_empty() {
                return Some(records);
            }
        }
        let mut parts = Vec::new();
        while let Some(quoted) = rest.strip_prefix('"') {
            let part;
            (part, rest) = quoted.split_once('"')?;
            parts.push(part);
        }
        if parts.is_empty() {
            let (field, after) = rest.split_at(rest.find([',', '\n', '"']).unwrap_or(rest.len()));
            (parts, rest) = (vec![field], after);
        }
        record.push(parts.join("\"").into());
        match rest.chars().next() {
            Some(',') => rest = &rest[1..],
            Some('\n') | None => records.push(std::mem::take(&mut record)),
            Some(_) => return None,
        }
    }
}
