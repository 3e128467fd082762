use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use planlens_protocol::{Scenario, Selection};
use planlens_share::{Error, Shared, file, link, snippet};

/// What every file in `samples` holds. Add a sample for each new format, and never change one.
fn sample() -> Shared {
    let files = [
        ("main.tf", "resource \"demo_cluster\" \"x\" {\r\n\tname = \"naïve </script> 日本\"\r\n}"),
        ("provider.go", "\"name\": schema.StringAttribute{Required: true},\n"),
        ("terraform.tfstate", ""),
    ];
    Shared {
        scenario: Scenario {
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
            framework: Some("1.15.0".into()),
        },
        selection: Selection { step: Some(3), path: Some("name".into()) },
    }
}

fn holding(text: String) -> Shared {
    Shared { scenario: Scenario { files: [("main.tf".into(), text)].into(), framework: None }, ..Shared::default() }
}

/// Seeded text from all over Unicode, which hardly compresses.
fn noise(length: usize) -> String {
    let mut seed = 1_u32;
    let next = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        char::from_u32((seed >> 8) % if seed >> 31 == 0 { 0x80 } else { 0x11_0000 })
    };
    std::iter::repeat_with(next).flatten().take(length).collect()
}

#[test]
fn the_samples_of_every_format_open() {
    assert_eq!(link::read(include_str!("samples/v1.link").trim()), Some(Ok(sample())));
    assert_eq!(file::read(include_str!("samples/v1.planlens.json")), Some(Ok(sample())));
}

#[test]
fn a_link_is_found_among_other_settings() {
    let fragment = format!("#embed&theme=dark&{}&editable", link::write(&sample()).unwrap());
    assert_eq!(link::read(&fragment), Some(Ok(sample())));
    assert_eq!(link::read("#embed&view=map"), None);
    assert_eq!(link::read(""), None);
}

#[test]
fn a_link_cut_short_anywhere_is_damaged() {
    let fragment = link::write(&sample()).unwrap();
    for end in "v1=".len()..fragment.len() {
        assert_eq!(link::read(&fragment[..end]), Some(Err(Error::DamagedLink)), "cut at {end}");
    }
}

#[test]
fn a_later_format_is_named() {
    assert_eq!(link::read("#v7=anything"), Some(Err(Error::Format(7))));
    assert_eq!(file::read(r#"{"rounds": [], "planlens": 7}"#), Some(Err(Error::Format(7))));
}

#[test]
fn a_link_stops_unpacking_at_the_limit() {
    let json = serde_json::to_vec(&holding(" ".repeat(8 << 20))).unwrap();
    let packed = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 1));
    assert_eq!(link::read(&format!("v1={packed}")), Some(Err(Error::UnpacksTooLarge)));
}

#[test]
fn no_link_is_written_that_could_not_be_opened() {
    assert_eq!(link::write(&holding(" ".repeat(8 << 20))), Err(Error::TooLargeForLink));
    assert_eq!(link::write(&holding(noise(500_000))), Err(Error::TooLargeForLink));
}

#[test]
fn a_file_opens_as_windows_saves_it() {
    let text = format!("\u{feff}{}", file::write(&sample()).replace('\n', "\r\n"));
    assert_eq!(file::read(&text), Some(Ok(sample())));
}

#[test]
fn other_files_are_not_taken_for_scenarios() {
    for text in ["", "[1]", r#"{"version": 4, "resources": []}"#, "{ broken", "package planlens"] {
        assert_eq!(file::read(text), None, "{text}");
    }
}

#[test]
fn a_damaged_file_is_refused_at_its_line() {
    let error = file::read("{\n\"planlens\": 1,\n\"scenario\": {").unwrap().unwrap_err();
    assert!(error.to_string().contains("line 3"), "{error}");
}

#[test]
fn snippets_hold_none_of_the_visitors_text() {
    let fragment = link::write(&sample()).unwrap();
    let site = "https://example.com/a&b/";
    assert_eq!(
        snippet::element(site, &fragment, true),
        format!(
            "<script src=\"https://example.com/a&amp;b/embed.js\" defer></script>\n\
             <plan-lens editable src=\"https://example.com/a&amp;b/#{fragment}\"></plan-lens>"
        )
    );
    assert!(snippet::iframe(site, &fragment, false).ends_with(&format!("a&amp;b/#embed&amp;{fragment}\"></iframe>")));
    assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=".contains(&byte)));
}
