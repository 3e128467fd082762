//! Lets a script talk to the worker. `wire request` turns JSON into a request's bytes, and `wire reply` turns a reply's
//! bytes into JSON, from standard input to standard output.

use std::error::Error;
use std::io::{Read, Write, stdin, stdout};

use planlens_protocol::{Reply, Request, wire};

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = Vec::new();
    stdin().read_to_end(&mut input)?;
    let output = match std::env::args().nth(1).as_deref() {
        Some("request") => wire::encode(&serde_json::from_slice::<Request>(&input)?),
        Some("reply") => serde_json::to_vec(&wire::decode::<Reply>(&input).ok_or("These bytes are no reply.")?)?,
        _ => return Err("Usage: wire request|reply".into()),
    };
    Ok(stdout().write_all(&output)?)
}
