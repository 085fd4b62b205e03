//! The commonest English words: those that say more about the writer than about the subject.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// Function words and the pieces of contractions.
pub const COMMON_WORDS: &str = "\
a about above according across actually after again against ago all almost along already also \
although always am among amongst an and another any anyone anything anyway are aren around as at \
away back basically be because become been before behind being below besides best better between \
beyond both but by can cannot certain certainly clearly come could couldn course d despite did \
didn different do does doesn doing don done down due during e each either else enough especially \
etc even ever every everyone everything example fact far few finally first for from further \
furthermore g generally get getting give given go going good got great had hadn has hasn have \
haven having he hence her here herself him himself his how however i if in including indeed \
instead into is isn it its itself just keep kind know last least less let like likely little ll \
long look lot m made make many may maybe me mean means might more moreover most much must my \
myself near nearly need neither never nevertheless new next no none nor not note nothing now of \
off often oh ok okay on once one only or other others otherwise our out over own particularly per \
perhaps please possible pretty probably put quite rather re really right s said same say says see \
seem seemed seems several shall she should shouldn simply since so some someone something \
sometimes somewhat soon sort still such sure t take than that the their them themselves then \
there therefore these they thing things think this those though thought three through throughout \
thus till time to together too toward towards try two under unless until up upon us use used \
using usually ve very via want was wasn way we well were weren what whatever when where whereas \
whether which while whilst who whole whom whose why will with within without won would wouldn \
yeah yes yet you your yourself";

/// As [`is_common`], but without the letters and stumps that are only pieces of contractions and abbreviations.
pub fn is_function_word(lower: &str) -> bool {
    is_common(lower)
        && !matches!(lower, "d" | "e" | "g" | "m" | "s" | "t" | "ll" | "re" | "ve" | "don" | "won")
}

/// Whether `lower`, in lower case, is one of [`COMMON_WORDS`].
pub fn is_common(lower: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| COMMON_WORDS.split(' ').collect());
    SET.contains(lower)
}

/// Whether a word, in lower case, is typical of notices by forum moderators.
pub fn is_moderation_word(word: &str) -> bool {
    matches!(
        word.strip_suffix('s').unwrap_or(word),
        "subreddit"
            | "moderator"
            | "mod"
            | "modmail"
            | "submission"
            | "rule"
            | "guideline"
            | "ban"
            | "removed"
            | "removal"
            | "report"
            | "bot"
            | "please"
            | "reminder"
            | "comment"
            | "posted"
            | "thread"
            | "click"
            | "user"
            | "violation"
            | "r"
    )
}
