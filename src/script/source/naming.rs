//! What a name in a game's code suggests of the thing that bears it.

const DRESS: &str = "angle col color colors colour colours column dir direction gap garbage height hole hue \
                     music orientation pos position rot rotation rotations size skin sound sounds speed spin spins \
                     texture turn turns width x y";
const MOVES: &str = "drop freeze hold lock merge move rotate tick";

/// Whether it is named like a function that starts a game.
pub fn is_starting(name: &str) -> bool {
    contains_any(name, "begin init newgame reset setup start") || name.eq_ignore_ascii_case("main")
}

/// With the `create` of Phaser's scenes, which elsewhere may make a piece.
pub fn may_set_up(name: &str) -> bool {
    is_starting(name) || name == "create"
}

/// Whether it is named like one that is not also called for each piece, as `playerReset` is.
pub fn starts_game(name: &str) -> bool {
    is_starting(name) && !contains_any(name, "block brick falling figure mino piece player shape")
}

/// Whether it is named like what starts a game, or gives a randomizer its first memory.
pub fn is_making(name: &str) -> bool {
    contains_any(name, "create first init make new reset start")
}

/// Whether it is named like what places or dresses a piece, and doesn't choose it.
pub fn is_dress(name: &str) -> bool {
    has_word(name, DRESS)
}

/// Whether it is named like a step of play, which takes a new piece only now and then.
pub fn is_move(name: &str) -> bool {
    has_word(name, MOVES) && !has_word(name, "new next pick random")
}

/// Whether it is named like what a randomizer keeps pieces in.
pub fn is_store(name: &str) -> bool {
    has_word(name, "bag history last pool prev previous queue")
        && !contains_any(name, "rand rng seed time")
}

/// Whether it is named like a list that a rule fills for itself, unlike a history, which may start full.
pub fn is_supply(name: &str) -> bool {
    has_word(name, "bag queue") && !has_word(name, "history last prev previous recent")
}

pub fn is_bag(name: &str) -> bool {
    words(name).iter().any(|it| it.trim_start_matches("re").starts_with("shuffl") || it == "bag")
}

/// Whether it is named like a shuffle, and not like one of something else.
pub fn shuffles_pieces(name: &str) -> bool {
    let is_plain = |word: &String| {
        is_bag(word)
            || has_word(word, "array deck fisher get in list place queue yates")
            || contains_any(word, "block figure mino piece shape type")
    };
    has_word(name, "bag") && !is_dress(name)
        || is_bag(name) && words(name).iter().all(|it| it.is_empty() || is_plain(it))
}

fn contains_any(name: &str, parts: &str) -> bool {
    let name = name.to_lowercase();
    parts.split(' ').any(|it| name.contains(it))
}

fn has_word(name: &str, wanted: &str) -> bool {
    words(name).iter().any(|word| wanted.split(' ').any(|it| it == word))
}

/// The `next` and `bag` of `nextBag` or `NEXT_BAG`.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for letter in name.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && last.is_lowercase() {
            words.push(String::new());
        }
        words
            .last_mut()
            .expect("it starts with one")
            .extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        last = letter;
    }
    words
}

/// Whether JavaScript has an object of this name.
pub fn is_built_in(name: &str) -> bool {
    "Array Boolean Error Function JSON Map Math Number Object Promise Reflect RegExp Set String \
     Symbol WeakMap WeakSet"
        .split(' ')
        .any(|it| it == name)
}
