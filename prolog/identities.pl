:- module(nelsp_identities, [with_identities/1, may_clash/1, identify/2]).
:- encoding(utf8).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).
:- use_module(index).
:- use_module(plans).
:- use_module(builtins).
:- use_module(derivation).
:- use_module(conflicts).
:- use_module(cases).

/** <module> Searches for what is possible, where things may turn out to be one

After a search, each thing that it has used is asked what else it may be. If that finds anything,
the search runs again, with those things standing for each other.
*/

:- meta_predicate with_identities(0), with_identities(0, 0).

%!  may_clash(+Clauses) is semidet.
%   If not, then the theory has a model with the clauses if it has one without them.
may_clash(Clauses) :-
    (   limits_things(strict-possible)
    ->  true
    ;   with_identities(first_clash(strict-possible, Clauses, [], Clashes), Clashes \== []),
        Clashes \== []
    ).

%!  with_identities(:Goal) is semidet.
with_identities(Goal) :-
    with_identities(Goal, fail).

% The same, but only until what it has found IsEnough.
with_identities(Goal, IsEnough) :-
    copy_term(Goal-IsEnough, Trial-Suffices),
    once(Trial),
    (   \+ Suffices,
        keep(testing, true),
        setup_call_cleanup(trie_new(Judged), test_terms(Judged), trie_destroy(Judged)),
        keep(testing, false),
        recalled(merged, true)
    ->  keep(merged, false),
        abolish_private_tables,
        findall(Term, ( may_be(Term, _) ; retract(spared(Term)) ), Terms),
        sort(Terms, Again),
        forall(( member(Term, Again), \+ is_number(Term), \+ recalled(partner(Term), _) ),
               assertz(untested(Term))),
        with_identities(Goal, IsEnough)
    ;   Goal = Trial
    ).

test_terms(Judged) :-
    (   plan(strict-possible, 1, dead)
    ->  retractall(untested(_))
    ;   retract(untested(Term))
    ->  findall(Other, other_identity(Term, Judged, Other), Others),
        forall(member(Other, Others), ( identify(Term, Other), pass_over(Other) )),
        test_terms(Judged)
    ;   true
    ).

% Beside "All continents but Antarctica have ants", a continent need not be Antarctica: it may as
% well have ants.
other_identity(Term, Judged, Other) :-
    Head = l(1, Term, Other, []),
    (   is_number(Term)
    ->  equation_with(Term, Id),
        rule_with_id(Id, strict-possible, Head, _, Goals)
    ;   may_stand(strict-possible, Head),
        any_rule(strict-possible, Head, _, _, Goals)
    ),
    solve(strict-possible, [mergeable(Term, Other)|Goals]),
    (   \+ may_be(Term, Other), has_harmless_case(strict-possible, Goals, Judged)
    ->  assertz(spared(Term)),
        fail
    ;   true
    ).

% A named thing that comes in only as what another may be is not asked what else may be it.
pass_over(Term) :-
    (   integer(Term), \+ recalled(touched(Term), _)
    ->  keep(touched(Term), true),
        keep(partner(Term), true)
    ;   true
    ).

%!  identify(?One, ?Other) is det.
%   Note that two terms may be one thing, unless they cannot.
identify(One, Other) :-
    (   builtin(mergeable(One, Other), _), \+ may_be(One, Other)
    ->  assertz(may_be(One, Other)),
        assertz(may_be(Other, One)),
        keep(merged, true)
    ;   true
    ).
