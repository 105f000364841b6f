#[derive(serde::Deserialize)]
pub struct Request {}

#[derive(Default)]
pub struct Reviewer {}

impl Reviewer {
    pub fn answer(&mut self, _: Request) -> Result<serde_json::Value, String> {
        Err("placeholder".into())
    }
}
