:- module(nelsp_explanation, [explain/3, values//3]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(store).
:- use_module(derivation).

/** <module> Derivations as data

A derivation is a flat list of steps, each after its premises and each just once. A step is the id
of a rule, the number of its values, the values, the number of its premises, and the premises. There
is a premise for each literal among the rule's goals: the position of an earlier step, or minus the
id of a fact. A solution is a step with the id 0, and has no position.
*/

%!  explain(+Mode, +Solutions, -Derivation) is det.
%   Each solution is `Values-Goals`, with its goals proved. A goal may be `use(Id, Values)`, for the
%   head of that rule.
explain(_, [], []) :-
    !.
explain(Mode, Solutions, Derivation) :-
    setup_call_cleanup(trie_new(Trie),
                       once(roots(Solutions, Mode, known(Trie, 0), Derivation, [])),
                       trie_destroy(Trie)).

roots([], _, _) --> [].
roots([Values-Goals|Solutions], Mode, Known) -->
    step(0, Values, Goals, Mode, Known),
    roots(Solutions, Mode, Known).

step(Id, Values, Goals, Mode, Known) -->
    premises(Goals, Mode, Known, Premises, Rest, 0, PremiseCount),
    [Id, ValueCount],
    values(Values, 0, ValueCount),
    [PremiseCount],
    spliced(Premises, Rest).

spliced(List, Rest, List, Rest).

% The Premises are a difference list, which ends in Rest.
premises([], _, _, Rest, Rest, Count, Count) --> [].
premises([Goal|Goals], Mode, Known, Premises, Rest, Count0, Count) -->
    (   { ( Goal = l(_, _, _, _) ; Goal = use(_, _) ), Literal = Goal ; Goal = given(Literal) }
    ->  premise(Literal, Mode, Known, Premise),
        { Premises = [Premise|Others], Count1 is Count0 + 1 },
        premises(Goals, Mode, Known, Others, Rest, Count1, Count)
    ;   { Goal = exceeds(Bound, Slack, Member) }
    ->  { surplus(Mode, Bound, Slack, Member, Members), append(Members, Goals, All) },
        premises(All, Mode, Known, Premises, Rest, Count0, Count)
    ;   premises(Goals, Mode, Known, Premises, Rest, Count0, Count)
    ).

premise(Literal, Mode, Known, Premise) -->
    (   { held_fact(Literal, Id) }
    ->  { Premise is -Id }
    ;   { Known = known(Trie, _), trie_lookup(Trie, Literal, Premise) }
    ->  []
    ;   { tick,
          ( Literal = use(Id, Values) -> true ; justification(Mode, Literal, Id-Values) ),
          rule_with_id(Id, _, _, Values, Goals)
        },
        step(Id, Values, Goals, Mode, Known),
        { Known = known(Trie, Premise),
          trie_insert(Trie, Literal, Premise),
          Next is Premise + 1,
          nb_setarg(2, Known, Next)
        }
    ).

%!  values(+Terms, +Count0, -Count)// is det.
values([], Count, Count) --> [].
values([Value|Values], Count0, Count) -->
    (   { integer(Value) }
    ->  [Value]
    ;   { as_list(Value, List), format(string(Text), '~w', [List]) },
        [Text]
    ),
    { Count1 is Count0 + 1 },
    values(Values, Count1, Count).

% Lists of integers print as JSON.
as_list(N, N) :-
    integer(N),
    !.
as_list(a(N), [0, N]).
as_list(s(N, Terms), [1, N|Lists]) :-
    maplist(as_list, Terms, Lists).
as_list(q(Magnitude, Dimension), [2, Numerator, Denominator|Powers]) :-
    rational(Magnitude, Numerator, Denominator),
    findall([Base, Power], member(Base-Power, Dimension), Powers).
