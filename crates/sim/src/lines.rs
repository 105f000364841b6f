//! Reads text files as people really save them: with LF, CR LF or CR, with or
//! without a byte-order mark or a final newline, in UTF-8 or in PowerShell's UTF-16.

use std::io::{self, BufRead, Bytes};

use encoding_rs::{Decoder, UTF_8};

/// The most bytes that a line may have, counted in UTF-8.
pub const LONGEST_LINE: usize = 65_536;

/// One line, without its ending.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// The text, or why it cannot be read. Later lines still can.
    pub text: Result<String, String>,
}

/// The lines of a text that is decoded already. Unlike [`Lines`], it adds no tables of encodings to the page.
pub fn lines_of(text: &str) -> Vec<Line> {
    let line = |(number, text)| Line {
        number,
        text: tidy(text),
    };
    (1..).zip(text.lines()).map(line).collect()
}

/// An iterator over lines. It never reads past the end of a line, so each can be answered as it arrives.
pub struct Lines<R: BufRead> {
    bytes: Bytes<R>,
    /// `None` after the last byte.
    decoder: Option<Decoder>,
    /// Characters that are decoded, and not yet part of a line.
    decoded: String,
    number: usize,
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    skipping: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            bytes: reader.bytes(),
            // It follows a byte-order mark, and replaces what it cannot decode.
            decoder: Some(UTF_8.new_decoder()),
            // The decoder writes only into spare room. One byte completes at most a few characters.
            decoded: String::with_capacity(32),
            number: 0,
            after_return: false,
            skipping: false,
        }
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        while self.decoded.is_empty() {
            let Some(decoder) = &mut self.decoder else {
                return Ok(None);
            };
            let byte = self.bytes.next().transpose()?;
            let _always_fits =
                decoder.decode_to_string(byte.as_slice(), &mut self.decoded, byte.is_none());
            if byte.is_none() {
                self.decoder = None;
            }
        }
        Ok(Some(self.decoded.remove(0)))
    }

    fn next_text(&mut self) -> io::Result<Option<Result<String, String>>> {
        let mut text = String::new();
        while let Some(character) = self.next_char()? {
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            match character {
                '\n' if after_return => {}
                '\n' | '\r' if self.skipping => self.skipping = false,
                '\n' | '\r' => return Ok(Some(tidy(&text))),
                _ if self.skipping => {}
                _ if text.len() + character.len_utf8() > LONGEST_LINE => {
                    self.skipping = true;
                    return Ok(Some(Err(format!(
                        "longer than the limit of {LONGEST_LINE} bytes"
                    ))));
                }
                _ => text.push(character),
            }
        }
        Ok((!text.is_empty()).then(|| tidy(&text)))
    }
}

fn tidy(text: &str) -> Result<String, String> {
    if text.contains('\0') {
        return Err("not plain text; save the file as UTF-8".into());
    }
    // Files joined end to end have a mark on later lines too. Web pages give no-break spaces.
    Ok(text.trim_start_matches('\u{feff}').replace('\u{a0}', " "))
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.next_text().transpose()?;
        self.number += 1;
        Some(text.map(|text| Line {
            number: self.number,
            text,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Result<String, String>> {
        Lines::new(bytes).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = read(b"44\n\n53\n");
        assert_eq!(clean, [Ok("44".into()), Ok(String::new()), Ok("53".into())]);
        let wide = || "\u{feff}44\r\n\r\n53\r\n".encode_utf16();
        for saved in [
            b"44\r\n\r\n53".to_vec(),
            b"44\r\r53\r".to_vec(),
            "\u{feff}44\n\n53\n".into(),
            wide().flat_map(u16::to_le_bytes).collect(),
            wide().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(read(&saved), clean);
        }
    }

    #[test]
    fn a_short_first_line_is_given_without_reading_on() {
        for mut input in [&b"4\nrest"[..], b"\nrest", b"\xFF\xFE4\0\n\0rest"] {
            Lines::new(&mut input).next().unwrap().unwrap();
            assert_eq!(input, b"rest");
        }
    }

    #[test]
    fn bytes_of_another_encoding_spoil_only_themselves() {
        let lines = read(b"# caf\xE9\n44\n5\xC3");
        let expected = ["# caf\u{fffd}", "44", "5\u{fffd}"];
        assert_eq!(lines, expected.map(|line| Ok(line.into())));
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        let first = Lines::new(io::BufReader::new(io::repeat(b'4')))
            .next()
            .unwrap()
            .unwrap();
        assert!(first.text.unwrap_err().contains("limit"));
    }

    #[test]
    fn lines_after_a_bad_one_are_read() {
        let lines = read(&[&[b'4'; LONGEST_LINE + 9][..], b"\r\n4\x004\n7"].concat());
        assert!(lines[0].is_err() && lines[1].is_err());
        assert_eq!(lines[2..], [Ok("7".into())]);
    }
}
