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
_ADJECTIVES = r"""(?:(?!(?:over|in|on|of|with|for|and|or|if|when|where|to|that|under|from|no)\b)
    [\w-]+ ){0,3}?"""
_NEED = r"""(?:(?:assum|requir|suppos|need|hypothes|insist|impos|demand)\w*|use[sd]?|using
    |conditions?|restrict\w*(?= to| that| on))\b"""

# What a clause does.
VERB = _cue(r"""[=≤≥<>≅⊆⇔⇒]|\b(?:is|are|was|has|have|iff|can|may|must|need|do|does|then|(?:hold
    |exist|admit|split|converge|equal|agree|coincide|extend|contain|give|say|become|reduce|recover
    |follow|yield|get|obtain|preserve|commute|induce|determine|read|correspond|vanish|belong|lie
    |tend|embed|attain|fail|make|amount|define|consist|speciali[sz]e|decompose|generate|carrie
    |satisfie|implie|applie|classifie|simplifie|furnish|provide|show|serve|satisfy|imply|apply
    |call)s?|(?:form|span|factor|lift|mean|work)s?(?= (?!of|on\b|for)\w))\b""")
QUANTIFIED = _cue(r"(?:every|each|any|no|all)\b")
LABEL = _cue(r"""\W*(?:(?:theorem|proposition|lemma|corollary|definition|claim|statement
    |fact)\b[ \d.]*\W*)?(?:(?:and|also|first|now|next|further|so)\b,? )?""")
SETS_UP = _cue(r"""(?:(?:we|let us|let's) (?:\w+ )??)?(?:let|suppose|assume|fix|consider|take|work
    |denote|write|restrict|more precisely|in fact|throughout|choose|pick|equip|endow|start|begin
    |regard|view)\b|(?:given|if|when|whenever|provided)\b[^,]*$""")
DEFINES = _cue(r"""(?:^|, )(?:we )?(?:set|put|define|let|write|denote|recall|say|call)\b|\b(?:is
    |are) (?:called|said to|termed)\b""")
DEFINES_A_WORD = _cue(r"an? (?:\S+ ){1,3}is (?:an? )?[\w-]+ (?:if|when) ")
# As in "it fails over ℤ, but..."
FOIL = _cue(
    r"(?:(?:over|in|for|on)(?: \S+){1,4} )?(?:it|this) (?:is false|(?:\w+ )?fails?|need not)"
)
THEN = _cue(r"\bthen\b")
ABOUT_THE_REWRITE = _cue(r"""\b(?:rewrit\w+|restate\w*|translat(?:ed|ing|es)|rephras\w+|(?:the|a|my
    |this|theoretic) (?:translation|version|formulation)(?![- ](?:by|inv|of [^t]))|reformulat\w+
    |source (?:statement|text)|your|(?<!internal )language(?!, )|original(?= (?:statement|result
    |claim|theorem|text|says|was|is|has|had|\w+ed)\b|\W*$|,)|terminology|vocabulary|framing
    |dictionary|wording|(?<![a-z] )(?-i:I)(?:'ve|'ll| have| kept| \w+ed)|sure|certainly
    |here's)\b""")

# The heading over a clause, or the label before its colon.
ASSUMPTIONS = _cue(r"""\b(?:assum\w+|hypothes[ie]s|given|requir\w+|setting|set-?up|context|scope
    |conventions?|conditions?|where|suppose|proviso|caveat|important|ambient|category|objects)\b""")
COMMENTARY = _cue(r"""\b(?:(?:non-|counter)?examples?|special cases?|intuition|motivation|analogy
    |what (?:I )?changed|changes|dictionary|correspondences?|substitutions|comparison|contrast
    |original|source|before|background|history|sanity check|applications?|instances|mapping|dropped
    |removed|not (?:needed|assumed|required))\b""")

# The words before a phrase.
NEGATED = _cue(rf"""(?:\b(?:not|never|no longer|nor|neither|without|fails? to|rather than|(?:weaker
    |less|more general) than|instead of|other than|outside|beyond|except|whether|regardless of
    |cannot|nothing|let alone|much less)|n't)(?: (?:necessarily|nec\.|always|even|just|only|merely
    |generally|in general|itself|be|being|to|have|having|has|is|are|form|come|comes|work|working
    |over|in|of|for|on|with|by|an?|the|any|longer|or not|about|taken|confined|limited|peculiar
    |unique|exclusive|tied|specific|special|particular|case|category|ground|base|total|mass|measure
    |those|ones|that|which|whose|where|when|if|(?:measure|space|ring|module)s|{SYMBOL}))* $
    |\bnon-? ?$|(?<!there is )(?<!exists )\bno $|(?:(?:,|holds) whether
    |whether or not|regardless of|irrespective of|no matter)\b[^,]*$|(?:\b(?:not|never|no|nor
    |neither|without|nothing|nowhere)|n't)(?: [\w']+){{0,3}}? {_NEED}(?![^,]*\b(?:other than|beyond
    |except|but|besides|only)\b)[^,]*$|\b(?:drop|dropp|remov|replac|relax|weaken|omit|omitt|abandon
    |leav|forget|forgett|dispens)(?:e|es|ed|ing|s)?\b(?: (?:the|an?|that|assumption|hypothesis
    |condition|requirement|normali[sz]ation|notion|word|of|on|over|is|be|being|has|having|ground
    |base|underlying|usual|scalars?|ring|norm|original|measure|total|{SYMBOL}))* \W?$
    |\b(?:nothing to do with|(?:different|far|apart) from|(?:no|any) (?:relation
    |reference) to)\b[^,]*$""")
NO = _cue(r"(?:no|nothing|none|neither)\b")
FAILS_WITHOUT = _cue(r"""\b(?:fails?|false|breaks?|cannot be|can't be|essential|necessary
    |not (?:hold|true))\b""")
DENIED_TWICE = _cue(r"""(?:\b(?:not?|none|nothing|never|unless|exclud\w+)|n't)\b[^,]*
    \b(?:other than|except|fails? to)\b""")
WITHOUT = _cue(r"\b(?:without|drop\w*|remov\w+|omit\w*)\b")
COMPARED = _cue(r"""\b(?:unlike|(?:just |exactly )?as (?:in|for|over|with|on|happens|is)(?! usual)
    |as opposed to|in contrast|contrary to|compared?|cf\.|analog\w+|generali[sz](?!ed)\w+|mimic\w*
    |having (?:treated|finished|dealt|settled|seen|studied|done|covered)
    |mirror\w*|imitat\w+|model+ed on|inspired by|motivat\w+|familiar from|known from|borrowed
    |reminiscent|resembl\w+|similar(?:ly)? to(?= the| what| that)|behaves? like|abstracts
    |abstracting|extends the|extending the|whereas|although|though|while|plays? the role|(?:in
    |takes? the) place of|abstraction of|in terms of(?= \w+ in $)|think(?::| of an?)|(?:pass|mov|go
    |switch|carr|transfer|lift)\w* (?:over |it |this )?from(?=(?: \w+){0,3} $)|counterpart
    |what (?:holds|is true|works|happens|[^,]{0,20} calls?))(?!\w)[^,]*$""")
EXAMPLE = _cue(r"""\b(?:such as|e\.g\.|for (?:example|instance)|including|includes?|like|notably
    |in particular|especially|examples?(?: \w+){0,2}:?|special case|automatic\w*|always (?:the case
    |true|holds|so)|as is the case|(?<!an )(?<!of )even(?= (?:\w+ )?(?:if|when|over|in|for|on)\b
    | $)|also for|hence(?! an? $)|and so|a fortiori|(?:almost|nearly|possibly|perhaps|maybe
    |typically|usually|often|allow\w*|were)(?=(?: an?| the)? $))(?!\w),?(?:(?!\b(?:where|provided
    |assuming)\b)[^,])*$""")
PREDICATE = _cue(rf"""(?<!the )\b(?:{_COPULA}|defines?|gives?|yields?|obtains?|gets?|satisfies
    |is (?:\w+ly )?(?:equivalent|isomorphic|isometric|homeomorphic) to|(?:makes
    |turns) \S+(?: into)?)[ ]{_ADJECTIVES}(?:{_ARTICLE} {_ADJECTIVES})?$""")
IS_A_NEW_OBJECT = _cue(rf"""(?:^(?:this|it)|\bthen \S+|/ ?\S+(?: \w)?) (?:is
    |defines) an?[ ]{_ADJECTIVES}(?:of|with|over the) $""")
HYPOTHESIS = _cue(r"""\b(?:let|suppos\w+|assum\w+|(?<!only )if(?! and only)|where|when|whenever
    |provided|here|throughout|given|(?<!follows )(?<!shows )(?<!implies )that|which|whose|with
    |since|because|as long as|fix|consider|tak\w+|requir\w+|needs?|for|on|over|in|under|satisfying
    |having|of|to be|must|unless|hypothes\w+|setting|work\w*|call\w*|say)\b""")
CONCLUDES = _cue(r"""[⇒⇔]|\b(?:then|hence|thus|therefore|consequently|implies|forces|it follows|iff
    |only if|(?:exactly|precisely) when|so(?! that| long))\b""")
SUPPOSES = _cue(r"""\b(?:granted|as soon as|once|in case|on condition|subject to|let|suppos\w+
    |assum\w+|(?<!only )if(?! and only)|(?<!exactly )when|where|whenever|provided|here|throughout
    |given|since|because|as long as|fix|consider|tak\w+|requir\w+|needs?|unless|hypothes\w+|setting
    |recall|remember|note that)\b""")
CONSEQUENT = _cue(r"if [^,]*, (?!and\b|where\b)(?![^,]*\bbeing\b)[^,]*$")
RELATIVE = _cue(rf"""\b(?:that|which|(?:whose|(?:in|for) which|such that)(?: (?!is[ ]
    |are )\S+){{1,3}}|to|must)[ ](?:\w+ly |also )?{_COPULA} (?![^,]*\b(?:is|are)\b)""")
NAMED_SUBJECT = _cue(rf"""(?:^|, |\band |: )(?:(?:the|our|its|all) )?(?:(?:base|ground|ambient
    |underlying|coefficient|scalar|total|whole|entire) (?:[\w-]+ ){{0,3}}
    |(?:[a-z]+ ){{0,3}}(?:{SYMBOL}|\([^()]*\)) |(?:ring|category|measure|space|scalars|objects
    |groups?|spaces|measures|rings|coefficients|mass|norm|metric|topology)(?: \w+){{0,2}} )
    (?:{_COPULA}|satisfies) """)
MODIFIER = _cue(r"(?:that|over|in|on|of|with|for|\w+ (?:by|from|in))\b")
ARTICLE = _cue(f"{_ARTICLE} ")
SUBJECT_BEFORE = _cue(rf"""(?<![\w/^])({SYMBOL})(?:=\S+|\))? (?:(?:is|be|denotes?
    |being) )?{_ARTICLE} {_ADJECTIVES}$""")
LEAD_IN = _cue(rf"""(?:(?<!\S){SYMBOL} (?:is|be|denotes?)|\b(?:over|in|on)
    |(?<!\S){SYMBOL}(?= an? ))(?: {_ARTICLE})? $""")
LINK = _cue(rf"""(?:^|[,:=∈(] ?|\b(?:over|in|on|of|with|for|from|by|and|{_COPULA}|denotes?|fix
    |consider|take|given|having|satisf\w+|obey\w*|carr\w+|that|which|whose(?: \w+){{0,2}}
    |its(?: \w+)?|(?:metric|norm|topology|measure)s?|category|topos|both|all|each|\w+ly|also
    |moreover|fact|indeed|hence|so|but|i\.e\.|(?:isometric|restricted|respect|equal|assumed
    |taken) to|{SYMBOL}) )(?:{_ARTICLE} {_ADJECTIVES})?$""")
OR_BEFORE = _cue(rf"\bor,? (?:(?:over|in|on|even|{_ARTICLE}) )*$")
SHARPENS = _cue(r"\bnot (?:just|only|merely|simply)\b.* but(?! also)\b|\bwhose (?:\w+ )?$")
RIDER = _cue(r", (?:with|and) [^,]*[=≅][^,]* (?:if|when|whenever) [^,]*$")
CONDITIONAL = _cue(r"\b(?:if|when|whenever|assuming|provided|in case|once|taking|with)\b[^,]*$")

# The words after a phrase.
SUBJECT_AFTER = _cue(rf" ({SYMBOL})(?![\w/\[(-])(?<! a)")
NOT_NEEDED = _cue(r"""[\"”']?(?: \S+){0,3}? (?:(?:is|are|was)(?:n't| not| never| no longer
    | nowhere)(?: \w+ly)? (?:needed|required|necessary|assumed|used|essential|imposed)|(?:is
    |are) (?:unnecessary|irrelevant|superfluous|inessential|dropped|replaced)|plays? no (?:role
    |part)|(?:can be|may be|has been|was|gets) (?:dropped|removed|omitted|replaced|weakened
    |relaxed)|need not hold|not (?:needed|required|assumed)(?=[,.;)]|$))\b
    |(?: \S+)?,? or (?:not|otherwise)\b""")
CRITERION = _cue(r" (?:iff|if and only if|(?:exactly|precisely) (?:when|if))\b")
IS_NEEDED = _cue(r"(?: \S+){0,3} (?:is|are) (?:needed|required|necessary|assumed|used|imposed)\b")
IS_AN_EXAMPLE = _cue(r"""(?: \S+){0,4}? (?:is|are|being|gives?|provides?|furnish\w*
    |as) (?:\w+ ){0,4}(?:examples?|special case|instances?|prototype|archetype|paradigm|motivation
    |model case|possib\w+|(?<=one )(?:choice|option|case))\b(?! of an? )|(?: \S+)? (?:included
    |among (?:them|others)|for (?:example|instance|one(?=$|,)))\b""")
OR_AFTER = _cue(r"""(?: \S{1,3})?[ ,(]*(?:or(?!,? equivalently)|(?:and|but),? (?:more generally
    |indeed|in fact|even|also|(?:in|over|on|for) (?:every|any|all)))\b""")
EQUIVALENT_TO = _cue(r"[^,]{0,20}?(?:\b(?:iff|if|when|whenever)\b|⇔)")

# A clause that comes after the claim.
SPECIAL_CASE = _cue(r"""\b(?:recover\w*|reduc\w+ to|speciali[sz]\w+|special case|in particular
    |(?:is|are) (?:just |simply )?the case (?:where|in which)
    |keep in mind|closer to|if you|usual(?<!as usual)|familiar|classical|well-known|amounts to
    |simplif\w+|gives? back|(?:this|it|these|that|they) (?:is|are|becomes?|says|gives|means|reads
    |yields) (?:just|simply|exactly|precisely|the|nothing)|for (?:example|instance)
    |trivial(?:ly true)?(?=$|[,.])|(?:this|it) is (?:easy|clear|obvious|immediate))\b""")
ADDITIONAL = _cue(r"\b(?:now|further|furthermore|moreover|in addition|additionally|also|instead)\b")
STANDING = _cue(r"""\b(?:here(?! is|'s)|throughout|understood|convention|standing|assum\w+
    |suppos\w+|denotes?|stands for|requir\w+|needs?(?! not)|needed|essential|necessary|must|crucial
    |hypothes[ie]s|ambient|we work|we are|working|(?:is|are) taken|takes? place|provided|as long as
    |where|only|meant|uses|relies|presuppos\w+|understanding|tacit\w*|implicit\w*|(?:we|is
    |are) restrict\w*|recall|remember|all (?!of whose)(?:\w+ ){1,4}(?:are|live|lie|have)|everything
    |specifically|as (?:usual|always)|in (?:all of )?the above|in this (?:statement|section|chapter
    |result|theorem|definition)|setting|context)\b""")
HOLDS = _cue(r"""\b(?:this|that|it|statement|result|claim|above|\w+ity|theorem
    |formula)(?: \w+)? (?:holds|is (?:true|valid|asserted|stated|claimed|made|about))\b
    |\bwe (?:state|claim|assert|prove) (?:this|it)\b""")
WIDENS = _cue(r"\b(?:more generally|but|however|here|now)\b")
CARRIES_OVER = _cue(r"""(?: \S+){0,2} (?:carr(?:y|ies) over|generali[sz]es?|(?:extends?
    |transfers?) verbatim)\b| (?:version|analog\w+|counterpart)\b""")
BECOMES = _cue(r""" ?(?:\S{1,12} ){0,4}?(?:[→↦⇝↔](?= [a-z]{4}| an? )|becomes?
    |(?:is |are )?replaced (?:by|with)) """)
DISOWNS = _cue(r"""n't|\b(?:not|no|never|without|fails?|unlike|replac\w+|becomes?|place|were
    |whether    |correspond\w*|generali[sz]\w+|role)\b""")
DENIES = _cue(r"\b(?:fails?|false|not|no|breaks?|counterexample|would|only|cannot|instead)\b|n't")
ANAPHOR = _cue(r"\b(?:this|it|these|they|same|also|too|likewise|analog\w+)\b")
FRONTED = _cue(r"(?:in|over|for|on)(?: [^\s,]+){1,9}")
FOR_ONE_OBJECT = _cue(r"for an? (?!.*\b(?:any|general|arbitrary)\b).*")
GLOSS = _cue(r"""(?: \S{1,3})?,? (?:every|each|any|no|all|the|just|simply|it|this|these|they|one|we
    |except|but|say)\b""")
