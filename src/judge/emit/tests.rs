use super::outline::Outline;
use super::updates::Updates;
use super::*;
use crate::rules::Rule;
use crate::solver::Settings;
use crate::theory::Budget;

fn emitted(text: &str) -> Result<Submission> {
    let settings = Settings::default().with_budget(Budget::default().with_time(Duration::from_secs(300)));
    let emit = Emit::new(Language::Python).with_time_limit(Duration::from_millis(10));
    emit.run(&Problem::new(&Rule::new("problem.py", text), &settings)?)
}

fn one_pile(takes: &str) -> String {
    format!(
        "def moves(n):\n    for take in {takes}:\n        if take <= n:\n            yield n - take\n\
         def main():\n    for _ in range(read(1, 20)):\n        print(int(wins(read(1, 10**9))))\n"
    )
}

#[test]
fn a_formula_answers_where_search_cannot() {
    let submission = emitted(&one_pile("(1, 2)")).unwrap();
    assert_eq!(submission.formula(), Some("value(n) = n % 3"));
    assert!(!submission.text().contains("def moves"));
}

#[test]
fn a_formula_that_breaks_beyond_the_table_is_refused() {
    let error = emitted(&one_pile("(1, 2, 300000000)")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert!(error.to_string().contains("by formula:"), "{error}");
}

#[test]
fn an_overflow_at_the_limits_is_a_reason_to_decline() {
    let text =
        "def moves(n):\n    if n:\n        yield gain(n * n * n)\ndef main():\n    print(score(read(1, 10**9)))\n";
    let error = emitted(text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert!(error.to_string().contains("problem.py:3"), "{error}");
}

#[test]
fn only_what_depends_on_a_constant_is_computed_again() {
    let text = "K = 1\nSIEVE = [0] * 9\nTABLE = []\nfor i in range(K):\n    TABLE.append(i)\nanswers = []\n\
                def moves(n):\n    return TABLE + SIEVE\ndef main():\n    constants(K=2)\n    answers.append(wins(K))\n";
    let outline = Outline::new(text).unwrap();
    let derived = Vec::from_iter(outline.derived().iter().map(|item| &text[item.range.clone()]));
    assert_eq!(derived, ["TABLE = []", "for i in range(K):\n    TABLE.append(i)"]);
}

#[test]
fn a_list_is_followed_only_if_every_change_shows() {
    let is_followed = |change: &str| {
        let text = format!(
            "def main():\n    piles = read_list(3, 1, 9)\n    for i in range(3):\n        piles[i] += 1\n        {change}\n        \
             print(wins(split(*piles)))\n"
        );
        Updates::find(&Outline::new(&text).unwrap()).is_some()
    };
    assert!(is_followed("piles[0], piles[1] = piles[1], len(piles)"));
    for change in ["piles.sort()", "other = piles", "shuffle(piles)", "piles[1:] = [2]", "piles += [1]", "del piles[0]"]
    {
        assert!(!is_followed(change), "{change}");
    }
}

#[test]
fn a_misere_sum_whose_values_cost_too_much_is_searched_for_its_outcome() {
    let text = "def moves(n):\n    for k in range(n):\n        if k < 2 or (k * k + n) % 7 < 5:\n            yield k\n\
                def main():\n    print(int(wins(split(read(1, 3000), read(0, 0)), misere=True)))\n";
    let settings = Settings::default().with_budget(Budget::default().with_time(Duration::from_secs(300)));
    let (emit, problem) =
        (Emit::new(Language::Python), Problem::new(&Rule::new("problem.py", text), &settings).unwrap());
    let mut draft = Draft::new(&emit.with_time_limit(Duration::from_millis(100)), &problem, settings.budget).unwrap();
    assert!(draft.method.uses_misere_nim());
    search::check(&mut draft).unwrap();
    assert!(!search::plan(&mut draft).unwrap().text().contains("unlike_nim"));
}
