"""What a phrase tells the words around it. No note is part of a node's value."""

from enum import StrEnum


class Note(StrEnum):
    NONE = ""

    # Players
    #: A subject, or a pile's owner, that was left out.
    UNSAID = "unsaid"
    #: Understood from an event or a bare number, and not named.
    IMPLIED = "implied"
    #: Carried over a comma from a clause that had no verb to agree with.
    CARRIED = "carried"
    HERO = "hero"
    #: "The controller", of no card in particular, who is you.
    UNNAMED = "unnamed"
    #: "Their", where someone must have been named.
    NAMED_BEFORE = "named before"
    #: "They", taken for a player whom an event only implies.
    THEY = "they"
    #: "Another player", taken to be other than you.
    OTHER = "other"
    #: "An enemy", which could be a card; or "your", which could mean on the field.
    VAGUE = "vague"
    #: So could "they" and "them".
    THEM = "them"

    # Pronouns
    PERSONAL = "personal"
    #: "Itself", which is this card unless another is the subject.
    REFLEXIVE = "reflexive"
    SINGULAR = "singular"
    TOTAL = "total"
    #: What "adjacent" is adjacent to.
    BESIDE = "beside"
    #: "It", taken for this card because no other has been named.
    ASSUMED = "assumed"
    #: "It", which is this card by the rules, though the trigger names another.
    RIVALLED = "rivalled"
    #: "Its own".
    OWN = "own"
    #: Typed before a condition or a payment that now stands in front of it.
    EARLIER = "earlier"
    BEFORE_PAYMENT = "before payment"

    # Selections
    YOUR_CHOICE = "your choice"
    THEIR_CHOICE = "their choice"
    ALL = "all"
    EACH = "each"
    #: No word says how many.
    UNCOUNTED = "uncounted"
    #: Nor for any of several kinds: "wolves and foxes".
    UNCOUNTED_KINDS = "uncounted kinds"
    #: And a word before its list may be meant to.
    LISTED = "listed"
    #: "All of a player's": one player's in an effect, and anyone's in a rule that always holds.
    ONE_PLAYERS = "one player's"
    DIFFERENT = "different"
    #: "At random" comes last, and so covers a list.
    AT_RANDOM = "at random"
    AND = "and"
    OR = "or"

    #: Of the set, to make a card like it.
    MODEL = "model"

    # Filters
    #: No word says where the cards are.
    UNPLACED = "unplaced"
    COUNT_ONLY = "count only"
    #: A tag that was typed as a noun: "a wolf", where "smelly" is none.
    NOUN = "noun"
    #: Of the kind that was named last: "one of yours".
    ELIDED = "elided"
    #: "You play", which describes cards only in a rule that always holds.
    PLAYED = "played"
    SUMMONED = "summoned"

    # Numbers and bounds
    #: With no word for "or more" or "exactly".
    PLAIN = "plain"
    ARTICLE = "article"
    #: "(Level 1)", which could describe a card, or what it becomes.
    BRACKETED = "bracketed"

    # Events and conditions
    PAST = "past"
    #: A moment that comes round again.
    EVERY = "every"
    #: "Battles" is two events: attacking, and being attacked.
    EITHER_WAY = "either way"
    STANCE = "stance"
    ALONE = "alone"
    #: Whether a card is on the field is asked as whether it was destroyed.
    FATE = "fate"
    #: "Activate" is two events: playing a card, and turning one face up.
    ACTIVATE = "activate"
    #: The first of two verbs, of which only the second names the other party.
    UNSHARED = "unshared"
    WHILE = "while"
    #: A requirement for using an ability, and not for playing the card.
    USE = "use"

    #: Plain text on a card that stays, which happens when the game says that such text does.
    UNLABELLED = "unlabelled"

    # Effects
    #: Its verb is have, can or cannot, or like them.
    STATE = "state"
    GET = "get"
    #: Said as a fact, though it is done once: "… are destroyed".
    PASSIVE = "passive"
    #: A change with no verb and no subject: "+1 attack".
    VERBLESS = "verbless"
    #: A change that, in an effect, is plainly meant for the present turn or battle.
    BRIEF = "brief"
    #: A replaced event over again, with another number: "lose 1 fewer".
    CHANGED = "changed"
    MORE = "more"
    LESS = "less"
    #: A trigger that is only implied, and must open its ability.
    ANSWER = "answer"
    ATTACHED = "attached"
    #: Joined by "and" to an effect whose duration, condition or "for each" does not cover it.
    UNCOVERED = "uncovered"
    #: The steps are not in the order of the words, so the words are what is printed.
    REORDERED = "reordered"
    TAKE = "take"
    BACK = "back"
    #: A move to the mover's own pile, of cards that could be anywhere.
    UNSOURCED = "unsourced"
    SPARES_YOU = "spares you"
    SPARES_OWNER = "spares owner"
