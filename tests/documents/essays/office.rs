//! An essay as Word and LibreOffice save it. Nothing in it has a named style, so only indents show its parts.

use quick_xml::escape::escape;

use super::essay::{Essay, Paragraph};
use crate::zip;

pub fn docx(essay: &Essay) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let (size, step, gap) = essay.layout.spacing();
    let paragraph = |Paragraph { text, left, right, first_line, centred, new_page, .. }: &Paragraph| {
        let [left, right, first, step, gap] =
            [*left, *right, first_line.abs(), step, gap].map(|points| (20.0 * points).round());
        let first_kind = if *first_line < 0.0 { "hanging" } else { "firstLine" };
        format!(
            r#"<w:p><w:pPr><w:pageBreakBefore w:val="{new_page}"/><w:spacing w:after="{gap}" w:line="{step}" w:lineRule="exact"/>
            <w:ind w:left="{left}" w:right="{right}" w:{first_kind}="{first}"/><w:jc w:val="{}"/></w:pPr>
            <w:r><w:rPr><w:sz w:val="{}"/></w:rPr><w:t>{}</w:t></w:r></w:p>"#,
            if *centred { "center" } else { "left" },
            2.0 * size,
            escape(text),
        )
    };
    let body: String = essay.paragraphs.iter().map(paragraph).collect();
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>"#
    );
    let relationships = format!(
        r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
        <Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>"#
    );
    let main = format!(
        r#"<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>"#
    );
    zip(&[("[Content_Types].xml", &types), ("_rels/.rels", &relationships), ("word/document.xml", &main)])
}

pub fn odt(essay: &Essay) -> Vec<u8> {
    let (mut styles, mut body) = (String::new(), String::new());
    for (index, Paragraph { text, left, first_line, centred, .. }) in essay.paragraphs.iter().enumerate() {
        let [left, first_line] = [left, first_line].map(|points| points * 2.54 / 72.0);
        let side = if *centred { "center" } else { "start" };
        styles += &format!(
            r#"<style:style style:name="P{index}" style:family="paragraph" style:parent-style-name="Standard">
            <style:paragraph-properties fo:margin-left="{left}cm" fo:text-indent="{first_line}cm" fo:text-align="{side}"/></style:style>"#
        );
        body += &format!(r#"<text:p text:style-name="P{index}">{}</text:p>"#, escape(text));
    }
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body><office:text>{body}</office:text></office:body></office:document-content>"
    );
    zip(&[("mimetype", "application/vnd.oasis.opendocument.text"), ("content.xml", &content)])
}
