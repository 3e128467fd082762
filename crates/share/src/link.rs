//! A scenario in a URL's fragment, which browsers never send to a server: `v1=` and then JSON, in zlib, in base64url.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::{Error, FORMAT, Shared};

const MAX_UNPACKED: usize = 8 << 20;
/// Firefox opens no URL longer than 1 MiB.
const MAX_PACKED: usize = 1_000_000;

/// The fragment, without its `#`.
pub fn write(shared: &Shared) -> Result<String, Error> {
    let json = serde_json::to_vec(shared).unwrap_or_default();
    if json.len() > MAX_UNPACKED {
        return Err(Error::TooLargeForLink);
    }
    let packed = BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 7));
    if packed.len() > MAX_PACKED { Err(Error::TooLargeForLink) } else { Ok(format!("v{FORMAT}={packed}")) }
}

/// None if the fragment holds no scenario. It may hold other settings too, with `&` between them.
pub fn read(fragment: &str) -> Option<Result<Shared, Error>> {
    fragment.split(['#', '&']).find_map(|setting| {
        let (format, packed) = setting.strip_prefix('v')?.split_once('=')?;
        Some(match format.parse().ok()? {
            FORMAT => unpack(packed),
            other => Err(Error::Format(other)),
        })
    })
}

fn unpack(packed: &str) -> Result<Shared, Error> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| Error::DamagedLink)?;
    let json = decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::UnpacksTooLarge,
        _ => Error::DamagedLink,
    })?;
    serde_json::from_str(str::from_utf8(&json).map_err(|_| Error::DamagedLink)?).map_err(|_| Error::DamagedLink)
}
