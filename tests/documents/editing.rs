//! A reading in the user's hands: edited, with paragraphs set aside or brought back.

use seamline::document::{Choice, Choices, Coverage, Document, Reading, Role, Split, read};

use crate::{body, file, own, role_of};

const QUOTATION: &str = "A town that closes";

fn essay() -> Reading {
    read("essay.docx", &file("essay.docx")).unwrap()
}

#[test]
fn a_reading_s_text_has_no_marks_and_its_blocks_point_into_it() {
    let reading = essay();
    assert!(reading.text.starts_with("Why my town") && reading.text.contains(&format!("\n\n{QUOTATION}")));
    for block in reading.document(Split::Auto).unwrap().blocks {
        assert_eq!(reading.text[block.span], block.text);
    }
    assert!(!reading.clone().into_own_text().contains(QUOTATION));
    assert_eq!(
        body(&Document::new(&reading.clone().into_own_text(), Split::Auto).unwrap()),
        body(&reading.document(Split::Auto).unwrap())
    );
}

#[test]
fn paragraphs_that_are_not_edited_keep_their_roles() {
    let reading = essay();
    let edited = reading.edited(format!("> {}\n\n\n{}", own()[0], reading.text.replace("fish", "cat")));
    let document = edited.document(Split::Auto).unwrap();
    let roles = [own()[0], QUOTATION, "feed the cat"].map(|text| role_of(&document, text));
    assert_eq!(roles, [Role::Quotation, Role::Quotation, Role::Body].map(Some));
    assert!(document.blocks.iter().all(|block| edited.text[block.span.clone()] == block.text));

    let rewritten = reading.edited(reading.text.replace(QUOTATION, "A city that closes"));
    assert_eq!(role_of(&rewritten.document(Split::Auto).unwrap(), "A city that closes"), Some(Role::Body));
    assert_eq!(reading.edited(own()[0]), Reading::plain(own()[0]));
}

#[test]
fn a_choice_holds_for_a_paragraph_its_sentences_and_after_other_edits() {
    let (reading, mut choices) = (essay(), Choices::default());
    let document = reading.document(Split::Auto).unwrap();
    let sentences = document.clone().by_sentence(&reading.text, |block| block.is_running_text()).unwrap();
    let find = |document: &Document, text| {
        document.blocks.iter().position(|block| block.text.contains(text)).unwrap()
    };
    choices.set(&document, find(&document, QUOTATION), Some(Choice::Compare));
    choices.set(&sentences, find(&sentences, "feed the fish"), Some(Choice::SetAside));

    let edited = reading.edited(format!("{}\n\n{}", own()[0], reading.text));
    let chosen = edited.document(Split::Auto).unwrap().with_choices(&choices);
    let state = |text| &chosen.blocks[find(&chosen, text)];
    assert!(state(QUOTATION).is_running_text() && state(QUOTATION).role == Role::Quotation);
    assert!(!state("feed the fish").is_running_text());
    assert_eq!(chosen.blocks.iter().filter(|block| block.choice.is_some()).count(), 2);

    choices.set(&chosen, find(&chosen, QUOTATION), None);
    choices.set(&chosen, find(&chosen, "feed the fish"), None);
    assert_eq!(choices, Choices::default());
}

#[test]
fn coverage_counts_words_as_a_person_does() {
    let document =
        Document::new("I don't value well-being — at $83,000,000.\n图书馆。", Split::Lines).unwrap();
    let coverage = document.coverage(|index, _| index == 0);
    assert_eq!(coverage, Coverage { compared: 6, set_aside: 3 });
    assert!(coverage.is_low() && (coverage.share() - 2.0 / 3.0).abs() < 1e-9);
    assert!(!Coverage { compared: 81, set_aside: 19 }.is_low());
}
