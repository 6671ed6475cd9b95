:- module(nelsp_explanation, [explain/4]).
:- encoding(utf8).
:- use_module(session).
:- use_module(store).
:- use_module(derivation).

/** <module> Derivations as data

A derivation is a list of steps `[ClauseId, Values, Premises]`. Premises are the positions of
earlier steps, one for each literal among the clause's goals, so shared steps appear once.
*/

%!  explain(+Mode, +Solutions, -Roots, -Steps) is det.
%   Each solution is `Values-Goals`, with its goals proved. Its root is `[Values, Premises]`.
explain(Mode, Solutions, Roots, Steps) :-
    setup_call_cleanup(trie_new(Trie),
                       once(roots(Solutions, Mode, known(Trie, 0), Roots, Steps, [])),
                       trie_destroy(Trie)).

roots([], _, _, []) --> [].
roots([Values-Goals|Solutions], Mode, Known, [[Lists, Premises]|Roots]) -->
    premises(Goals, Mode, Known, Premises),
    { maplist(as_list, Values, Lists) },
    roots(Solutions, Mode, Known, Roots).

premises([], _, _, []) --> [].
premises([Goal|Goals], Mode, Known, Premises) -->
    (   { Goal = given(Literal) ; Goal = l(_, _, _, _), Literal = Goal }
    ->  step(Literal, Mode, Known, Position),
        { Premises = [Position|Others] },
        premises(Goals, Mode, Known, Others)
    ;   { Goal = exceeds(Bound, Slack, Member) }
    ->  { surplus(Mode, Bound, Slack, Member, Members), append(Members, Goals, All) },
        premises(All, Mode, Known, Premises)
    ;   premises(Goals, Mode, Known, Premises)
    ).

step(Literal, _, known(Trie, _), Position) -->
    { trie_lookup(Trie, Literal, Position) },
    !.
step(Literal, Mode, Known, Position) -->
    { tick, reason(Mode, Literal, Id, Values, Goals) },
    premises(Goals, Mode, Known, Premises),
    { Known = known(Trie, Position),
      trie_insert(Trie, Literal, Position),
      Next is Position + 1,
      nb_setarg(2, Known, Next),
      maplist(as_list, Values, Lists)
    },
    [[Id, Lists, Premises]].

reason(_, Literal, Id, [], []) :-
    fact(Literal, Id),
    !.
reason(Mode, Literal, Id, Values, Goals) :-
    justification(Mode, Literal, Id-Values),
    rule_with_id(Id, _, _, Values, Goals).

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
