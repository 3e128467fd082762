//! Package `encoding/pem`, and the constants of `crypto/x509`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::text::Text;
use crate::{Definition, Field, Member, Stop, Type, Value, native};

/// Each is one bit, from the lowest up.
const KEY_USAGES: &str = "DigitalSignature ContentCommitment KeyEncipherment DataEncipherment KeyAgreement CertSign \
                          CRLSign EncipherOnly DecipherOnly";
const EXTENDED_KEY_USAGES: &str = "Any ServerAuth ClientAuth CodeSigning EmailProtection IPSECEndSystem IPSECTunnel \
                                   IPSECUser TimeStamping OCSPSigning MicrosoftServerGatedCrypto \
                                   NetscapeServerGatedCrypto MicrosoftCommercialCodeSigning MicrosoftKernelCodeSigning";

pub fn x509_member(name: &str) -> Option<Member> {
    let (is_extended, usage) = name.split_once("KeyUsage").map(|(start, usage)| (start == "Ext", usage))?;
    let ty = Type::host("crypto/x509", &name[..name.len() - usage.len()], || Definition::new(Type::INT));
    if usage.is_empty() {
        return Some(ty.into());
    }
    let position = if is_extended { EXTENDED_KEY_USAGES } else { KEY_USAGES }.split(' ').position(|it| it == usage)?;
    Some(Value::integer(ty, if is_extended { position as i128 } else { 1 << position }).into())
}

pub fn pem_member(name: &str) -> Option<Member> {
    Some(match name {
        "Block" => block_type().into(),
        "Decode" => native!(|data: &Value| {
            let bytes: Text = data.to()?;
            let text = String::from_utf8_lossy(&bytes);
            if !text.contains("-----BEGIN ") {
                return Ok((Type::pointer(block_type()).zero(), data.clone()));
            }
            let (kind, content, rest) = first_block(&text).ok_or_else(|| Stop::unsupported("irregular PEM"))?;
            let headers = Value::map(Type::map(Type::STRING, Type::STRING), Vec::new())?;
            let fields = [("Type", Value::string(kind)), ("Headers", headers), ("Bytes", Value::new(content))];
            (Value::structure(block_type(), fields).boxed(), Value::new(rest.as_bytes().to_vec()))
        })
        .into(),
        _ => return None,
    })
}

fn block_type() -> Type {
    Type::host("encoding/pem", "Block", || {
        let (headers, bytes) = (Type::map(Type::STRING, Type::STRING), Type::slice(Type::BYTE));
        Definition::new(Type::structure([
            Field::new("Type", Type::STRING),
            Field::new("Headers", headers),
            Field::new("Bytes", bytes),
        ]))
    })
}

/// The type and content of a well-formed block with no headers, and the text after it.
fn first_block(text: &str) -> Option<(&str, Vec<u8>, &str)> {
    let (before, block) = text.split_once("-----BEGIN ")?;
    let (first_line, block) = block.split_once('\n')?;
    let kind = first_line.trim_end().strip_suffix("-----").filter(|_| before.is_empty() || before.ends_with('\n'))?;
    let (encoded, after) = block.split_once(&format!("\n-----END {kind}-----"))?;
    let (line_end, rest) = after.split_once('\n').unwrap_or((after, ""));
    let content = STANDARD.decode(String::from_iter(encoded.split_ascii_whitespace())).ok()?;
    line_end.trim().is_empty().then_some((kind, content, rest))
}
