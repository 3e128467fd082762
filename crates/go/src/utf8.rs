//! Go's reading of bytes that may not be UTF-8.

/// The first character and its length. An invalid byte is one replacement character, and no bytes have length zero.
pub fn decode(bytes: &[u8]) -> (char, usize) {
    let first = bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    first.map_or((char::REPLACEMENT_CHARACTER, bytes.len().min(1)), |first| (first, first.len_utf8()))
}

/// Each character with its offset, as `range` over a string gives them.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, (character, length)) = (next, decode(&bytes[next..]));
        next += length;
        (length > 0).then_some((at, character))
    })
}
