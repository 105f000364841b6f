//! The pages of `docs/`, as HTML. The program carries them, and so does the static site.

// xtask compiles this file too, and would look for the module elsewhere.
#[path = "excerpts.rs"]
pub mod excerpts;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// A file's address within its folder, and its contents.
pub type File = (String, Vec<u8>);

/// Renders every page and adds an index, which offers these images. Other files stay as they are.
pub fn render(docs: Vec<File>, images: &[String]) -> Vec<File> {
    let (mut files, mut builds, mut topics) = (Vec::new(), String::new(), String::new());
    let mut lessons = String::new();
    for (file, contents) in docs {
        let Some(stem) = file.strip_suffix(".md") else {
            files.push((file, contents));
            continue;
        };
        let markdown = String::from_utf8_lossy(&contents);
        let machine = stem.strip_prefix("machines/");
        let actions = machine.map(|machine| machine_actions(machine, images));
        let lesson = lesson_actions(stem);
        let is_lesson = lesson.is_some();
        let address = format!("{stem}.html");
        let page = page(&address, &markdown, &actions.or(lesson).unwrap_or_default());
        files.push((address, page.into()));

        let list = if machine.is_some() {
            &mut builds
        } else if is_lesson {
            &mut lessons
        } else {
            &mut topics
        };
        *list += &format!("- [{}]({file})\n", title(&markdown));
    }
    let mut index = format!(
        "# Guides\n## Build a machine\n{builds}## The lesson\n{lessons}## Topics\n{topics}"
    );
    if !images.is_empty() {
        index += "## Firmware images\n";
    }
    for image in images {
        index += &format!("- <a href=\"../firmware/{image}\" download>{image}</a>\n");
    }
    files.push(("index.html".into(), page("index.html", &index, "").into()));
    files
}

fn machine_actions(machine: &str, images: &[String]) -> String {
    let mut links = format!(
        r#"<a class="button primary" href="../../index.html#machine={machine}&amp;view=play">Play it first</a>"#
    );
    links += &format!(
        r#"<a class="button" href="../../index.html#machine={machine}&amp;view=build">Install it</a>"#
    );
    for image in images.iter().filter(|image| is_of(image, machine)) {
        links +=
            &format!(r#"<a class="button" href="../../firmware/{image}" download>{image}</a>"#);
    }
    format!(r#"<p class="actions">{links}</p>"#)
}

/// The lesson's pages have their trees only in Learn, where the search runs.
fn lesson_actions(stem: &str) -> Option<String> {
    let page = match stem {
        "lesson" => stem,
        _ => stem.strip_prefix("lesson-")?,
    };
    Some(format!(
        r#"<p class="actions"><a class="button primary" href="../index.html#learn=lesson&amp;page={page}">Open it in Learn</a></p>"#
    ))
}

/// An image is named `MACHINE-BOARD`, and one machine's name may begin with another's.
fn is_of(image: &str, machine: &str) -> bool {
    (boardbox_boards::ALL.iter()).any(|board| board.image_file(machine) == image)
}

fn title(markdown: &str) -> &str {
    let heading = markdown.lines().find_map(|line| line.strip_prefix("# "));
    heading.unwrap_or("Guide")
}

fn page(address: &str, markdown: &str, actions: &str) -> String {
    let depth = address.matches('/').count();
    let title = title(markdown).replace('&', "&amp;").replace('<', "&lt;");
    let body = to_html(markdown, depth).replacen("</h1>", &format!("</h1>{actions}"), 1);
    let body = with_steps(&body, address).unwrap_or(body);
    include_str!("guide.html")
        .replace("{top}", &"../".repeat(depth + 1))
        .replace("{title}", &title.replace('`', ""))
        .replace("{body}", &body)
}

/// Puts each of a guide's steps in a section, for `js/steps.js` to show in turn.
fn with_steps(body: &str, address: &str) -> Option<String> {
    let (before, rest) = body.split_once("<!-- steps -->")?;
    let (steps, after) = rest.split_once("<!-- /steps -->")?;
    let sections = (steps.split("<h3").skip(1)).map(|step| format!("<section><h3{step}</section>"));
    let sections: String = sections.collect();
    Some(format!(
        r#"{before}<build-steps data-guide="{address}">{sections}</build-steps>{after}"#
    ))
}

/// `depth` is how many folders down in `docs/` the page is.
fn to_html(markdown: &str, depth: usize) -> String {
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut events = excerpts::put_in(&events);
    let mut unlinked = false;
    for index in 0..events.len() {
        let (event, following) = events[index..].split_first_mut().expect("it is in range");
        match event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(following).into()),
            Event::Start(Tag::Link { dest_url, .. }) => match site_address(dest_url, depth) {
                Some(address) => *dest_url = address.into(),
                None => (*event, unlinked) = (Event::Text("".into()), true),
            },
            Event::End(TagEnd::Link) if unlinked => {
                (*event, unlinked) = (Event::Text("".into()), false);
            }
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    // What is too wide for a phone scrolls, so the keyboard has to reach it.
    (body.replace("<table>", r#"<table tabindex="0">"#)).replace("<pre>", r#"<pre tabindex="0">"#)
}

/// `None` for a file of the checkout outside `docs/`, which the site does not carry.
fn site_address(link: &str, depth: usize) -> Option<String> {
    if link.contains(':') {
        return Some(link.into());
    }
    if link.starts_with("#learn=") || link.starts_with("#machine=") {
        return Some(format!("{}index.html{link}", "../".repeat(depth + 1)));
    }
    let (file, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    let page = file.strip_suffix(".md").map(|stem| format!("{stem}.html"));
    let file = match file.ends_with('/') {
        true => format!("{}index.html", "../".repeat(depth)),
        false => page.unwrap_or(file.into()),
    };
    (link.matches("../").count() <= depth).then(|| file + anchor)
}

/// The anchor that GitHub gives the heading which these events begin with.
fn anchor(events: &[Event]) -> String {
    let inside = (events.iter()).take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let words = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    let mut anchor: String = words.collect();
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    anchor
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_pages_of_the_site_or_become_text() {
        let markdown = "## The `ok` step, again\n\
            [a](../flashing.md#uno) [b](../../crates/x.rs) [c](https://example.org/c.md) [d](#e)";
        assert_eq!(
            to_html(markdown, 1),
            "<h2 id=\"the-ok-step-again\">The <code>ok</code> step, again</h2>\n\
             <p><a href=\"../flashing.html#uno\">a</a> b \
             <a href=\"https://example.org/c.md\">c</a> <a href=\"#e\">d</a></p>\n"
        );
    }

    #[test]
    fn an_address_of_the_page_leads_to_the_page() {
        let link = site_address("#learn=search&depth=2", 1);
        assert_eq!(link.unwrap(), "../../index.html#learn=search&depth=2");
    }
}
