:- module(nelsp_explanation, [explain/4]).
:- encoding(utf8).
:- use_module(store).
:- use_module(derivation).

/** <module> Derivations as data

A derivation is a list of steps `[ClauseId, Values, Premises]`. Premises are the positions of
earlier steps, one for each literal among the clause's goals, so shared steps appear once.
*/

%!  explain(+Context, +Solutions, -Roots, -Steps) is det.
%   Each solution is `Values-Goals`, with its goals proved. Its root is `[Values, Premises]`.
explain(Context, Solutions, Roots, Steps) :-
    trie_new(Trie),
    phrase(roots(Solutions, Context, known(Trie, 0), Roots), Steps),
    trie_destroy(Trie).

roots([], _, _, []) --> [].
roots([Values-Goals|Solutions], Context, Known, [[Lists, Premises]|Roots]) -->
    premises(Goals, Context, Known, Premises),
    { maplist(as_list, Values, Lists) },
    roots(Solutions, Context, Known, Roots).

premises([], _, _, []) --> [].
premises([Goal|Goals], Context, Known, Premises) -->
    (   { Goal = l(_, _, _, _) }
    ->  step(Goal, Context, Known, Position),
        { Premises = [Position|Others] },
        premises(Goals, Context, Known, Others)
    ;   { Goal = exceeds(Bound, Slack, Member) }
    ->  { surplus(Context, Bound, Slack, Member, Members), append(Members, Goals, All) },
        premises(All, Context, Known, Premises)
    ;   premises(Goals, Context, Known, Premises)
    ).

step(Literal, _, known(Trie, _), Position) -->
    { trie_lookup(Trie, Literal, Position) },
    !.
step(Literal, Context, Known, Position) -->
    { reason(Context, Literal, Id, Values, Goals) },
    premises(Goals, Context, Known, Premises),
    { Known = known(Trie, Position),
      trie_insert(Trie, Literal, Position),
      Next is Position + 1,
      nb_setarg(2, Known, Next),
      maplist(as_list, Values, Lists)
    },
    [[Id, Lists, Premises]].

reason(Store/_, l(P, A, B, Rest), Id, [], []) :-
    Store:fact(P, A, B, Rest, Id),
    !.
reason(Store/Mode, Literal, Id, Values, Goals) :-
    justification(Store/Mode, Literal, Id-Values),
    once(Store:rule(_, _, Id, _, Values, Goals)).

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
