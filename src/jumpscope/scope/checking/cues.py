"""The English of mathematical prose: the words that give a phrase its role in a statement.

Nothing here knows a subject; the mathematics is in the framing files. Every pattern is run on
a window of bounded length, so none can run away.
"""

import re

SYMBOL = r"(?:[^\W\d_](?:_\w{1,3}|\d)?['′]?)"


def _cue(pattern: str) -> re.Pattern[str]:
    """Line breaks and their indentation are layout; every other space counts."""
    return re.compile(re.sub(r"\n\s*", "", pattern), re.IGNORECASE)


_ARTICLE = r"(?:an?|the|any|some|every|all)"
_COPULA = r"(?:is|are|be|being|forms?|becomes?|has|have)"
_ADJECTIVES = r"""(?:(?!(?:over|in|on|of|with|for|and|or|if|when|where|to|that|under|from)\b)
    [\w-]+ ){0,3}?"""
_NEED = r"(?:assum|requir|suppos|need|hypothes|restrict|insist|impos|demand|condition)\w*"

# What a clause does.
VERB = _cue(r"""[=≤≥<>≅⊆⇔⇒]|\b(?:is|are|was|has|have|iff|can|may|must|need|do|does|then
    |(?:hold|exist|admit|split|factor|converge|equal|agree|coincide|extend|contain|form|give|say
    |become|reduce|recover|mean|follow|yield|get|obtain|preserve|commute|induce|determine|read
    |correspond|vanish|belong|lie|tend|embed|attain|work|fail|make|amount|define|consist|lift
    |speciali[sz]e|decompose|generate|span|carrie|satisfie|implie|applie|classifie|simplifie
    |furnish|provide|show|serve|satisfy|imply|apply|call)s?)\b""")
QUANTIFIED = _cue(r"(?:every|each|any|no|all)\b")
LABEL = _cue(r"""\W*(?:(?:theorem|proposition|lemma|corollary|definition|claim|statement|fact)
    \b[ \d.]*\W*)?(?:(?:and|also|first|now|next|further|so)\b,? )?""")
SETS_UP = _cue(r"""(?:(?:we|let us|let's) (?:\w+ )??)?(?:let|suppose|assume|fix|consider|take|work
    |denote|write|throughout|choose|pick|equip|endow|start|begin|regard|view)\b
    |(?:given|if|when|whenever|provided)\b[^,]*$""")
DEFINES = _cue(r"""(?:^|, )(?:we )?(?:set|put|define|let|write|denote|recall|say|call)\b
    |\b(?:is|are) (?:called|said to|termed)\b""")
THEN = _cue(r"\bthen\b")
ABOUT_THE_REWRITE = _cue(r"""\b(?:rewrit\w+|restate\w*|translat(?:ed|ing|es)|rephras\w+
    |(?:the|a|my|this|theoretic) (?:translation|version|formulation)(?![- ](?:by|inv|of [^t]))
    |reformulat\w+|original|source (?:statement|text)|your|language|terminology|vocabulary|framing
    |dictionary|wording|(?-i:I)(?:'ve|'ll| have| kept| used| \w+ed)|sure|certainly|here's)\b""")

# The heading over a clause, or the label before its colon.
ASSUMPTIONS = _cue(r"""\b(?:assum\w+|hypothes[ie]s|given|requir\w+|setting|set-?up|context|scope
    |conventions?|conditions?|where|suppose|proviso|caveat|important|ambient|category|objects)\b""")
COMMENTARY = _cue(r"""\b(?:(?:non-|counter)?examples?|special cases?|intuition|motivation|analogy
    |what (?:I )?changed|changes|dictionary|correspondences?|substitutions|comparison|contrast
    |original|source|before|background|history|sanity check|applications?|instances|mapping
    |dropped|removed|not (?:needed|assumed|required))\b""")

# The words before a phrase.
NEGATED = _cue(rf"""(?:\b(?:not|never|no longer|nor|neither|without|no|fails? to|rather than
    |instead of|other than|outside|beyond|except|whether|regardless of|cannot)|n't)
    (?: (?:necessarily|nec\.|always|even|just|only|merely|generally|in general|itself|be|being|to
    |have|having|has|is|are|form|come|comes|work|working|over|in|of|for|on|with|by|an?|the|any
    |longer|or not|taken|confined|limited|specific|special|particular|case|category|ground|base
    |total|mass|measure|{SYMBOL}))* $
    |\bnon-? ?$|\b(?:whether|regardless of|irrespective of|no matter)\b[^,]*$
    |(?:\b(?:not|never|no|nor|neither|without|nothing|nowhere)|n't)(?: [\w']+){{0,3}}? {_NEED}
    (?![^,]*\b(?:other than|beyond|except|but|besides|only)\b)[^,]*$
    |\b(?:drop|dropp|remov|replac|relax|weaken|omit|omitt|abandon|leav|forget|forgett|dispens)
    (?:e|es|ed|ing|s)?\b(?![^,]*\b(?:by|with|in Set)\b)(?: \S+){{0,7}} $""")
FAILS_WITHOUT = _cue(r"""\b(?:fails?|false|breaks?|cannot be|can't be|essential|necessary
    |not (?:hold|true))\b""")
WITHOUT = _cue(r"\b(?:without|drop\w*|remov\w+|omit\w*)\b")
COMPARED = _cue(r"""\b(?:unlike|(?:just |exactly )?as (?:in|for|over|with|on|happens|is)(?! usual)
    |as opposed to|in contrast|contrary to|compared?|cf\.|analog\w+|generali[sz]\w+|mimic\w*
    |mirror\w*|imitat\w+|model+ed on|inspired by|motivat\w+|familiar from|known from|borrowed
    |reminiscent|resembl\w+|similar(?:ly)? to(?= the| what| that)|behaves? like|abstracts
    |abstracting|extends the|extending the|whereas|although|though|while|plays? the role
    |in place of|(?:pass|mov|go|switch|carr|transfer|lift)\w* (?:over |it |this )?from|counterpart)(?!\w)[^,]*$""")
EXAMPLE = _cue(r"""\b(?:such as|e\.g\.|for (?:example|instance)|including|includes?|like|notably
    |in particular|especially|examples?(?: \w+){0,2}:?|special case|automatic\w*
    |always (?:the case|true|holds|so)|as is the case|even|also for|(?:and )?hence|a fortiori)
    (?!\w),?(?:(?!\b(?:where|provided|assuming)\b)[^,])*$""")
PREDICATE = _cue(rf"""\b(?:{_COPULA}|defines?|gives?|yields?|obtains?|gets?|satisfies|makes
    [ ]\S+(?: into)?) {_ADJECTIVES}(?:{_ARTICLE} {_ADJECTIVES})?$""")
HYPOTHESIS = _cue(r"""\b(?:let|suppos\w+|assum\w+|(?<!only )if(?! and only)|where|when|whenever
    |provided|here|throughout|given|(?<!follows )(?<!shows )(?<!implies )that|which|whose|with
    |since|because|as long as|fix|consider|tak\w+|requir\w+|needs?|for|on|over|in|under|satisfying
    |having|of|to be|must|unless|hypothes\w+|setting|work\w*|call\w*|say)\b""")
CONCLUDES = _cue(r"""[⇒⇔]|\b(?:then|hence|thus|therefore|consequently|implies|forces|it follows
    |iff|only if|(?:exactly|precisely) when|so(?! that| long))\b""")
SUPPOSES = _cue(r"""\b(?:as soon as|once|in case|on condition|subject to|let|suppos\w+|assum\w+|(?<!only )if(?! and only)|(?<!exactly )when|where
    |whenever|provided|here|throughout|given|since|because|as long as|fix|consider|tak\w+
    |requir\w+|needs?|unless|hypothes\w+|setting|recall)\b""")
RELATIVE = _cue(rf"\b(?:that|which|whose(?: \S+){{1,3}}|to|must) (?:\w+ly |also )?{_COPULA} ")
NAMED_SUBJECT = _cue(rf"""(?:^|, |\band |: )(?:(?:the|our|its|all) )?
    (?:(?:base|ground|ambient|underlying|coefficient|scalar|total|whole|entire) (?:[\w-]+ ){{0,3}}
    |(?:[a-z]+ ){{0,3}}(?:{SYMBOL}|\([^()]*\)) |(?:ring|category|measure|space|scalars|objects
    |groups?|spaces|measures|rings|coefficients|mass|norm|metric|topology)(?: \w+){{0,2}} )
    {_COPULA} """)
SUBJECT_BEFORE = _cue(rf"""(?<![\w/^])({SYMBOL})\)? (?:(?:is|be|denotes?|being) )?
    {_ARTICLE} {_ADJECTIVES}$""")
LEAD_IN = _cue(rf"""(?:(?<!\S){SYMBOL} (?:is|be|denotes?)|\b(?:over|in|on)|(?<!\S){SYMBOL}(?= an? ))
    (?: {_ARTICLE})? $""")
OR_BEFORE = _cue(rf"\bor,? (?:(?:over|in|on|even|{_ARTICLE}) )*$")
CONDITIONAL = _cue(r"\b(?:if|when|whenever|assuming|provided|in case|once|taking|with)\b[^,]*$")

# The words after a phrase.
SUBJECT_AFTER = _cue(rf" ({SYMBOL})(?![\w/\[(-])(?<! a)")
NOT_NEEDED = _cue(r"""[\"”']?(?: \S+){0,3}? (?:(?:is|are|was)(?:n't| not| never| no longer| nowhere)
    (?: \w+ly)? (?:needed|required|necessary|assumed|used|essential|imposed)
    |(?:is|are) (?:unnecessary|irrelevant|superfluous|inessential|dropped|replaced)
    |plays? no (?:role|part)|(?:can be|may be|has been|was|gets) (?:dropped|removed|omitted|replaced|weakened|relaxed)
    |need not hold)\b|(?: \S+)?,? or (?:not|otherwise)\b""")
IS_AN_EXAMPLE = _cue(r"""(?: \S+){0,4}? (?:is|are|being|gives?|provides?|furnish\w*|as) (?:\w+ ){0,4}
    (?:examples?|special case|instances?|prototype|motivation|model case)\b""")
OR_AFTER = _cue(r"""(?: \S{1,3})?[ ,(]*(?:or(?!,? equivalently)|(?:and|but),? (?:more generally
    |indeed|in fact|even|also))\b""")
EQUIVALENT_TO = _cue(r"[^,]{0,20}?(?:\b(?:iff|if|when|whenever)\b|⇔)")

# A clause that comes after the claim.
SPECIAL_CASE = _cue(r"""\b(?:recover\w*|reduc\w+ to|speciali[sz]\w+|special case|in particular
    |usual(?<!as usual)|familiar|classical|well-known|amounts to|simplif\w+|gives? back
    |(?:this|it|these|that|they) (?:is|are|becomes?|says|gives|means|reads|yields) (?:just|simply
    |exactly|precisely|the|nothing)|for (?:example|instance)|trivial\w*)\b""")
ADDITIONAL = _cue(r"\b(?:now|further|furthermore|moreover|in addition|additionally|also|instead)\b")
STANDING = _cue(r"""\b(?:here(?! is|'s)|throughout|understood|convention|standing|assum\w+|suppos\w+
    |denotes?|stands for|requir\w+|needs?|needed|essential|necessary|must|crucial|hypothes[ie]s
    |ambient|we work|working|(?:is|are) taken|takes? place|provided|as long as|where|only|meant
    |all (?:\w+ ){1,4}(?:are|live|lie|have)|everything|specifically|as (?:usual|always)|in (?:all of )?the above
    |in this (?:statement|section|chapter|result|theorem|definition)|setting|context)\b""")
HOLDS = _cue(r"""\b(?:this|that|it|statement|result|claim|above|\w+ity|theorem|formula)
    (?: \w+)? (?:holds|is (?:true|valid|asserted|stated|claimed))\b""")
WIDENS = _cue(r"""\b(?:more generally|but|however|here|now)\b""")
BECOMES = _cue(r" ?(?:\S{1,12} )?(?:→|↦|⇝|↔|becomes?|(?:is |are )?replaced (?:by|with)) ")
DENIES = _cue(r"\b(?:fails?|false|not|no|breaks?|counterexample|would|only|cannot|instead)\b|n't")
