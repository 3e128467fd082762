//! HTML that embeds a link's scenario. The visitor's text is in it only as base64, so it can never become markup.
//!
//! `site` is the playground's folder, as a URL that ends in a slash, and `fragment` comes from [`crate::link::write`].

pub fn element(site: &str, fragment: &str, editable: bool) -> String {
    let site = quoted(site);
    let editable = if editable { " editable" } else { "" };
    format!(
        "<script src=\"{site}embed.js\" defer></script>\n<plan-lens{editable} src=\"{site}#{fragment}\"></plan-lens>"
    )
}

pub fn iframe(site: &str, fragment: &str, editable: bool) -> String {
    let site = quoted(site);
    let editable = if editable { "editable&amp;" } else { "" };
    format!(
        "<iframe title=\"Terraform’s plan, step by step\" width=\"100%\" height=\"720\" frameborder=\"0\" loading=\"lazy\" \
         allow=\"clipboard-write\"\n  src=\"{site}#embed&amp;{editable}{fragment}\"></iframe>"
    )
}

/// Browsers percent-encode every other character that could end an attribute.
fn quoted(url: &str) -> String {
    url.replace('&', "&amp;")
}
