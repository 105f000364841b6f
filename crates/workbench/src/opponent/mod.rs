#[derive(serde::Deserialize)]
pub struct Request {}

#[derive(Default)]
pub struct Desk {}

impl Desk {
    pub fn answer(&mut self, _: Request) -> Result<serde_json::Value, String> {
        Err("placeholder".into())
    }
}
