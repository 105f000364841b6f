//! Tidies the text of an Intel HEX file.

use boardbox_sim::lines::Lines;

/// The file's text as avrdude wants it, whatever an editor did to it. `None` if it is no HEX.
pub(super) fn plain_text(file: &[u8]) -> Option<String> {
    let mut text = String::new();
    for line in Lines::new(file) {
        let line = line.ok()?.text.unwrap_or_else(|_| "?".into());
        if !line.trim().is_empty() {
            text += line.trim();
            text.push('\n');
            text.starts_with(':').then_some(())?;
        }
    }
    (!text.is_empty()).then_some(text)
}
