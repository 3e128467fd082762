//! Package `hash`, and the digests in `crypto`.

use std::rc::Rc;

use sha2::Digest;

use super::interface;
use super::text::{Text, append, byte_array};
use crate::{Definition, Member, Native, Object, Pointer, Type, Value, native};

#[derive(Clone, Copy)]
struct Algorithm {
    package: &'static str,
    /// What follows `New` and `Size`, and then what follows `Sum`.
    suffixes: [&'static str; 2],
    block_size: usize,
    digest: fn(&[u8]) -> Vec<u8>,
}

const ALGORITHMS: [Algorithm; 6] = [
    Algorithm { package: "crypto/md5", suffixes: ["", ""], block_size: 64, digest: digest::<md5::Md5> },
    Algorithm { package: "crypto/sha1", suffixes: ["", ""], block_size: 64, digest: digest::<sha1::Sha1> },
    Algorithm { package: "crypto/sha256", suffixes: ["", "256"], block_size: 64, digest: digest::<sha2::Sha256> },
    Algorithm { package: "crypto/sha256", suffixes: ["224", "224"], block_size: 64, digest: digest::<sha2::Sha224> },
    Algorithm { package: "crypto/sha512", suffixes: ["", "512"], block_size: 128, digest: digest::<sha2::Sha512> },
    Algorithm { package: "crypto/sha512", suffixes: ["384", "384"], block_size: 128, digest: digest::<sha2::Sha384> },
];

fn digest<D: Digest>(content: &[u8]) -> Vec<u8> {
    D::digest(content).to_vec()
}

pub fn member(name: &str) -> Option<Member> {
    interface("hash", name, &[("Hash", &["Write", "Sum", "Reset", "Size", "BlockSize"])]).map(Member::from)
}

pub fn crypto_member(package: &str, name: &str) -> Option<Member> {
    ALGORITHMS.into_iter().filter(|algorithm| algorithm.package == package).find_map(|algorithm| {
        let is = |verb, suffix: usize| name.strip_prefix(verb) == Some(algorithm.suffixes[suffix]);
        Some(match name {
            "BlockSize" => Member::constant(algorithm.block_size),
            _ if is("Size", 0) => Member::constant((algorithm.digest)(&[]).len()),
            _ if is("New", 0) => native!(move || Value::new(Hasher { algorithm, written: Vec::new() }).boxed()).into(),
            _ if is("Sum", 1) => native!(move |content: Text| byte_array(&(algorithm.digest)(&content))).into(),
            _ => return None,
        })
    })
}

#[derive(Clone)]
struct Hasher {
    algorithm: Algorithm,
    written: Vec<u8>,
}

impl Object for Hasher {
    fn go_type(&self) -> Type {
        let algorithm = self.algorithm;
        Type::host(algorithm.package, "digest", move || {
            Definition::object(Self { algorithm, written: Vec::new() }).pointer_methods(method)
        })
    }
}

fn method(name: &str) -> Option<Native> {
    Some(match name {
        "Write" => native!(|go, this: Pointer, content: Text| {
            go.allocate(content.len())?;
            this.update(|hasher: &mut Hasher| hasher.written.extend_from_slice(&content))?;
            (content.len(), Value::NIL)
        }),
        "Sum" => native!(|go, this: Rc<Hasher>, target: &Value| {
            go.spend(this.written.len() / 8)?;
            append(go, target, &(this.algorithm.digest)(&this.written))?
        }),
        "Reset" => native!(|this: Pointer| this.update(|hasher: &mut Hasher| hasher.written.clear())?),
        "Size" => native!(|this: Rc<Hasher>| (this.algorithm.digest)(&[]).len()),
        "BlockSize" => native!(|this: Rc<Hasher>| this.algorithm.block_size),
        _ => return None,
    })
}
