//! The standard library: a module for each package, with a function from a member's name to the member.

pub mod context;
pub mod errors;
pub mod fmt;
pub mod net;
pub mod regexp;
pub mod time;

mod base64;
mod buffer;
mod certificate;
mod declare;
mod hash;
mod hex;
mod io;
mod iter;
mod json;
mod lo;
mod log;
mod maps;
mod math;
mod os;
mod path;
mod reflect;
mod slices;
mod sort;
mod strconv;
mod strings;
mod sync;
mod text;
mod unicode;

pub use declare::error;
use declare::{error_type, interface, out_of_range, variable};

use crate::Member;

type Package = fn(&str) -> Option<Member>;

/// By import path. A fragment with no imports gets the first package whose path ends in the name that it uses.
const PACKAGES: &[(&str, Package)] = &[
    // One package a line.
    ("bytes", strings::bytes_member),
    ("cmp", sort::cmp_member),
    ("context", context::member),
    ("crypto/md5", |name| hash::crypto_member("crypto/md5", name)),
    ("crypto/rand", outside),
    ("crypto/sha1", |name| hash::crypto_member("crypto/sha1", name)),
    ("crypto/sha256", |name| hash::crypto_member("crypto/sha256", name)),
    ("crypto/sha512", |name| hash::crypto_member("crypto/sha512", name)),
    ("crypto/x509", certificate::x509_member),
    ("encoding/base64", base64::member),
    ("encoding/hex", hex::member),
    ("encoding/json", json::member),
    ("encoding/pem", certificate::pem_member),
    ("errors", errors::member),
    ("fmt", fmt::member),
    ("hash", hash::member),
    ("io", io::member),
    ("iter", iter::member),
    ("log", log::member),
    ("maps", maps::member),
    ("math", math::member),
    ("math/bits", math::bits_member),
    ("math/rand", outside),
    ("math/rand/v2", outside),
    ("net", net::member),
    ("net/http", net::http::member),
    ("net/mail", net::mail::member),
    ("net/netip", net::netip::member),
    ("net/url", net::url::member),
    ("os", os::member),
    ("os/exec", outside),
    ("path", path::member),
    ("path/filepath", path::filepath_member),
    ("reflect", reflect::member),
    ("regexp", regexp::member),
    ("slices", slices::member),
    ("sort", sort::member),
    ("strconv", strconv::member),
    ("strings", strings::member),
    ("sync", sync::member),
    ("time", time::member),
    ("unicode", unicode::member),
    ("unicode/utf8", unicode::utf8_member),
    ("github.com/samber/lo", lo::member),
    ("golang.org/x/exp/maps", maps::experimental_member),
    ("golang.org/x/exp/slices", slices::member),
];

fn outside(_: &str) -> Option<Member> {
    Some(Member::outside())
}

pub(crate) fn member(path: &str, name: &str) -> Option<Member> {
    PACKAGES.iter().find(|(known, _)| *known == path)?.1(name)
}

pub(crate) fn default_import(name: &str) -> Option<&'static str> {
    PACKAGES.iter().map(|(path, _)| *path).find(|path| path.rsplit('/').next() == Some(name))
}

/// Other import paths start with a host name.
pub(crate) fn is_standard(path: &str) -> bool {
    path.split('/').next().is_some_and(|first| !first.contains('.'))
}

/// Whether the package exists to reach files, the network, the process or randomness.
pub(crate) fn is_outside(path: &str) -> bool {
    ["os", "runtime", "syscall"].contains(&path.split('/').next().unwrap_or(path))
        || ["crypto/rand", "io/ioutil", "math/rand", "math/rand/v2", "net/http"].contains(&path)
}
