:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module('../requests').

% Run with: swipl -g run_tests -t halt prolog/tests/test_engine.pl
% Predicates: 11 in, 12 contain, 3 city, 4 river, 5 member, 6 limit.

clause_named(transitive, r(90, l(11, X, Z, []), [X, Y, Z], [l(11, X, Y, []), l(11, Y, Z, [])])).
clause_named(contains, r(91, l(12, Y, X, []), [X, Y], [l(11, X, Y, [])])).
clause_named(contained, r(92, l(11, X, Y, []), [X, Y], [l(12, Y, X, [])])).
clause_named(disjoint, r(93, l(-3, X, 0, []), [X], [l(4, X, 0, [])])).
clause_named(generic,
             rule(94, default-_, l(3, X, 0, []), [X],
                  [default, unblocked(1, [X]), l(11, X, 8, [])], core, [])).
clause_named(endless, r(95, l(3, s(1, [X]), 0, []), [X], [l(3, X, 0, [])])).
clause_named(overflow,
             r(96, l(0, 0, 0, []), [N], [l(6, N, 0, []), exceeds(N, 0, l(5, _, 0, []))])).
clause_named(case(Id, Case, Other, Literal),
             rule(Id, _-possible, Literal, [], [case(1, Case, [Other], [])], core, [])).
clause_named(Id-Literal, fact(Id, Literal)).

change_named(Name, new(Change)) :-
    clause_named(Name, Clause),
    (   Clause = r(Id, Head, Values, Goals)
    ->  Change = rule(Id, _-_, Head, Values, Goals, core, [])
    ;   Change = Clause
    ).

% Each test has an engine of its own, as each theory has.
with_theory(Names, Goal) :-
    findall(Change, ( member(Name, Names), change_named(Name, Change) ), Changes),
    setup_call_cleanup(send(Changes-nothing, _), once(Goal), exchange("test", "", "")).

send(Message, Reply) :-
    format(string(Text), '~k', [Message]),
    exchange("test", Text, Json),
    term_string(Term, Json),
    (   Term == ["pause"] -> send(answer([]), Reply) ; Reply = Term ).

values(Changes, Mode, Wanted, Goals, Sorted) :-
    send(Changes-solve(Mode, Wanted, Wanted, Goals), ["ok", _|Derivation]),
    findall(Values, step(Derivation, 0, Values, _), All),
    msort(All, Sorted).

clauses_in_conflict(Seed, Ids) :-
    send([]-conflict(strict, [Seed], []), ["ok", _|Derivation]),
    findall(Id,
            ( step(Derivation, Rule, _, Premises),
              ( Id = Rule ; member(Premise, Premises), Id is -Premise ),
              Id > 0
            ),
            All),
    sort(All, Ids).

step([First, ValueCount|Rest], Id, Values, Premises) :-
    length(Its, ValueCount),
    append(Its, [PremiseCount|After], Rest),
    length(Grounds, PremiseCount),
    append(Grounds, Later, After),
    ( Id-Values-Premises = First-Its-Grounds ; step(Later, Id, Values, Premises) ).

chain([transitive, contains, contained, 1-l(11, 4, 8, []), 2-l(12, 12, 8, []), 3-l(11, 12, 16, [])]).

:- begin_tests(derivation).

test(up_a_chain_through_a_synonym, Found == [[8], [12], [16]]) :-
    chain(Theory),
    with_theory(Theory, values([], strict, [Y], [l(11, 4, Y, [])], Found)).

test(down_a_chain, Found == [[4], [8], [12]]) :-
    chain(Theory),
    with_theory(Theory, values([], strict, [X], [l(12, 16, X, [])], Found)).

test(a_cycle_ends, Count == 16) :-
    chain(Theory),
    with_theory([4-l(11, 16, 4, [])|Theory], values([], strict, [X, Y], [l(11, X, Y, [])], Found)),
    length(Found, Count).

test(generics_apply_by_default_unless_blocked, Found == [[], [[4]], []]) :-
    Found = [Strict, Default, Blocked],
    with_theory([generic, 1-l(11, 4, 8, [])],
                ( values([], strict, [X], [l(3, X, 0, [])], Strict),
                  values([], default, [X], [l(3, X, 0, [])], Default),
                  values([new(block([1-[4]]))], default, [X], [l(3, X, 0, [])], Blocked)
                )).

test(endless_witnesses_are_cut_off_each_time, Flags == [1, 1]) :-
    Request = []-solve(strict, [X], [X, Y], [l(3, X, 0, []), l(3, Y, 0, [])]),
    with_theory([endless, 1-l(3, 4, 0, [])],
                findall(Flag, ( between(1, 2, _), send(Request, ["ok", Flag|_]) ), Flags)).

test(a_search_for_names_builds_no_witnesses, Flag == 0) :-
    with_theory([endless, 1-l(3, 4, 0, [])],
                send([]-solve(strict, [X], [X], [l(3, X, 0, [])]), ["ok", Flag|_])).

test(arithmetic_is_exact, Found == [[[2, 1, 3, [1, -1]]]]) :-
    with_theory([], values([], strict, [R], [calculate(R, /, q(1, []), q(3, [1-1]))], Found)).

:- end_tests(derivation).

:- begin_tests(plans).

test(a_plan_follows_changes, Found == [[], [[4]], []]) :-
    Found = [Before, With, Without],
    Goals = [l(-3, X, 0, [])],
    with_theory([disjoint],
                ( values([], strict, [X], Goals, Before),
                  values([new(fact(1, l(4, 4, 0, [])))], strict, [X], Goals, With),
                  values([new(remove(93, l(-3, _, 0, [])))], strict, [X], Goals, Without)
                )).

test(rivers_matter_once_there_is_a_city, Before-After == 1-0) :-
    with_theory([disjoint],
                ( send([]-inert(strict-proof, 4), ["ok", Before]),
                  send([new(stock(3))]-inert(strict-proof, 4), ["ok", After])
                )).

:- end_tests(plans).

:- begin_tests(conflicts).

test(a_clash_names_just_its_clauses, Ids == [1, 3, 93]) :-
    with_theory([disjoint, 1-l(3, 4, 0, []), 2-l(3, 8, 0, []), 3-l(4, 4, 0, [])],
                clauses_in_conflict(3-l(4, 4, 0, []), Ids)).

test(a_new_link_in_the_middle_of_a_chain, Ids == [1, 2, 3, 4, 90, 92]) :-
    chain(Theory),
    with_theory([4-l(-11, 4, 16, [])|Theory], clauses_in_conflict(2-l(12, 12, 8, []), Ids)).

test(one_member_too_many, [forall(member(Limit-Expected, [1-[1, 2, 3, 96], 2-[]])), Ids == Expected]) :-
    with_theory([overflow, 1-l(6, q(Limit, []), 0, []), 2-l(5, 4, 0, []), 3-l(5, 8, 0, [])],
                clauses_in_conflict(3-l(5, 8, 0, []), Ids)).

:- end_tests(conflicts).

:- begin_tests(relevance).

% Thing 4 is a city or a river, and is now said to be no city.
test(a_disjunction_matters_if_all_its_cases_clash,
     [forall(member(Denied-Expected, [4-[1, 2, 80, 81], 8-[2]])), Ids == Expected]) :-
    with_theory([ case(80, 0, 1, l(3, 4, 0, [])), case(81, 1, 0, l(4, 4, 0, [])),
                  1-l(-4, Denied, 0, []), 2-l(-3, 4, 0, []), 3-l(3, 8, 0, [])
                ],
                send([]-relevant(strict, one, [2-l(-3, 4, 0, [])]), ["ok", 0, _, 0|Found])),
    msort(Found, Ids).

test(endless_witnesses_are_searched_to_the_end, Reply == ["ok", 0]) :-
    with_theory([endless, 1-l(-3, 8, 0, []), 2-l(3, 4, 0, [])],
                send([]-may_clash([2-l(3, 4, 0, [])]), Reply)).

:- end_tests(relevance).

:- begin_tests(session).

test(a_new_request_replaces_one_that_waits, Need-Reply == ["stock", 3]-["ok"]) :-
    with_theory([],
                ( send([new(archived(4))]-solve(strict, [], [], [l(3, 4, 0, [])]), Need),
                  send([]-nothing, Reply)
                )).

test(an_error_leaves_the_engine_usable, Status-Reply == "error"-["ok"]) :-
    with_theory([], ( send([]-no_such_task, [Status, _]), send([]-nothing, Reply) )).

:- end_tests(session).
