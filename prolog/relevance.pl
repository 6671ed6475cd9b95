:- module(nelsp_relevance, [relevant/4]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).
:- use_module(derivation).
:- use_module(conflicts).
:- use_module(cases).
:- use_module(identities).

/** <module> The clauses that can take part in a contradiction with some new ones

Follow the new clauses forwards, through all that is possible, to each clash. Follow each clash
backwards to all that can bring it about. Where that meets a disjunction, follow its other cases
forwards in turn. A literal that is proved needs only its proof. A disjunction with a case that
leads to no clash is satisfied by that case, and is left out.

No other clause has an instance that is joined to these by anything that is still open. So if these
have a model, and the rest of the theory had one, then the whole has one.
*/

%!  relevant(+Level, +Extent, +Clauses, -Found) is det.
%   Found is `found(Limited, Ids, Tied, Instances)`. Limited is 1 if the number of things may be
%   limited, so that every name matters. Tied has the members of counts that may be others, and
%   the unknown numbers that decide whether they are members. Each is `[Predicate, Thing]`, with 0
%   for a Skolem term. Each instance is `Id-Terms`, of a generic rule.
%   With the Extent `every` in place of `one`, a literal that is proved brings in all its proofs.
%   With `near`, only what brings about the first clash is wanted. That may leave out anything.
relevant(Level, Extent, Clauses, Found) :-
    with_identities(gather(Level-possible, Extent, Clauses, Found)).

gather(Mode, Extent, Clauses, found(Limited, Ids, Tied, Instances)) :-
    trie_new(Seen),
    trie_new(Done),
    ( Extent == near -> Search = search(Mode, first, Seen) ; Search = search(Mode, all, Seen) ),
    start_search(Search, Clauses, [], Steps),
    (   limits_things(Mode) -> Limited = 1, Tasks = [l(1, a(2), _, [])] ; Limited = 0, Tasks = [] ),
    work([forwards(Steps)|Tasks], gathering(Search, Extent, Done)),
    findall(Id, trie_gen(Done, clause(Id)), Ids),
    findall(Id-Terms, trie_gen(Done, instance(Id, Terms)), Instances),
    findall([P, Thing], trie_gen(Done, tied(P, Thing)), Tied),
    maplist(trie_destroy, [Seen, Done]).

% Each task gives further tasks, and is done once.
work([], _) :-
    !.
work(Tasks, Gathering) :-
    arg(3, Gathering, Done),
    findall(Next,
            ( member(Task, Tasks),
              tick,
              ( Task = forwards(_) -> true ; trie_insert(Done, Task) ),
              task(Task, Gathering, Next),
              \+ ( arg(2, Gathering, near), leads_afar(Next) )
            ),
            Later),
    work(Later, Gathering).

leads_afar(forwards(_)).
leads_afar(cases(_, _)).
leads_afar(l(2, _, _, _)).

task(forwards(Steps), gathering(Search, _, _), Next) :-
    clashes(Search, Steps, Clashes),
    member(Clash, Clashes),
    member(Next, Clash).
task(cases(Group, Terms), gathering(search(Mode, _, _), _, _), forwards(Steps)) :-
    findall(Step, case_step(Mode, Group, _, Terms, Step), Steps).
task(use(Id, Values), gathering(search(Mode, _, _), _, Done), Next) :-
    rule_with_id(Id, _, Head, Values, Goals),
    \+ ( member(if_full(Bound, Slack, Member), Goals),
         \+ solve(Mode, [exceeds(Bound, Slack, Member)])
       ),
    \+ has_harmless_case(Mode, Goals, Done),
    (   Next = clause(Id)
    ;   member(Goal, Goals),
        needed(Goal, Mode, Id, Next)
    ;   Head = l(2, _, _, _),
        joined(Head, Next)
    ;   Goals = [Stated, exceeds(_, _, _)],
        findall(Step, marked_step(Mode, Stated, Step), Steps),
        Next = forwards(Steps)
    ;   memberchk(marked(_), Goals),
        member(exceeds(_, _, l(P, _, _, _)), Goals),
        placed(Head, _, Thing),
        tie(P, Thing, Next)
    ).
task(l(P, A, B, Rest), gathering(_, Extent, _), Next) :-
    Literal = l(P, A, B, Rest),
    (   Extent \== every, abs(P) > 2, ground(Literal), once(holds(strict-proof, Literal))
    ->  Next = proved(Literal)
    ;   between(1, 2, P), is_number(A), is_number(B)
    ->  fail  % It is said of a thing that may be this number, and is followed from that thing.
    ;   asked_as(Literal, Pattern),
        Next = origins(Pattern)
    ;   joined(Literal, Next)
    ).
task(origins(Literal), gathering(search(Mode, _, _), _, _), Next) :-
    (   fact(Literal, Id),
        Origin = clause(Id)
    ;   any_rule(Mode, Literal, Id, Values, Goals),
        solve(Mode, Goals),
        acyclic_term(Values),
        Origin = use(Id, Values)
    ),
    (   Next = Origin ; joined(Literal, Next) ).
task(overfull(Bound, Member), gathering(search(Mode, _, _), _, _), Next) :-
    members(Mode, Member, All),
    % With too many members, those without a name may be any of the others.
    findall(One, ( member(l(_, One, _, _), All), \+ rigid(One) ), Unnamed),
    length(All, Members),
    length(Unnamed, Open),
    (   Members * Open > 2000 -> resource_error(members) ; true ),
    forall(( member(One, Unnamed), member(l(_, Other, _, _), All), tick ), identify(One, Other)),
    (   member(Next, All)
    ;   \+ is_large(Bound),
        member(l(P, Thing, _, _), All), ground(Thing), may_be(Thing, _),
        tie(P, Thing, Next)
    ;   joined(l(2, Bound, Bound, []), Next)
    ).
task(merged(One, Other), _, Next) :-
    (   Next = l(1, One, Other, []) ; Next = forwards([fact(l(1, One, Other, []))]) ).
task(proved(Literal), _, Next) :-
    (   held_fact(Literal, Id)
    ->  Next = clause(Id)
    ;   justification(strict-proof, Literal, Id-Values),
        rule_with_id(Id, _, _, Values, Goals),
        (   Next = clause(Id)
        ;   member(Goal, Goals),
            ( Goal = l(_, _, _, _) -> Next = proved(Goal) ; Goal = given(Fact), Next = proved(Fact) )
        )
    ).

needed(l(P, A, B, Rest), _, _, Literal) :-
    abstracted(l(P, A, B, Rest), Literal).
needed(case(Group, _, _, Terms), _, _, cases(Group, Short)) :-
    abstracted(l(0, 0, 0, Terms), l(_, _, _, Short)).
needed(unblocked(_, Terms), _, Id, instance(Id, Terms)) :-
    ground(Terms),
    \+ memberchk(s(_, _), Terms).
needed(tied(_, Bound, Slack, l(P, _, B, Rest)), Mode, Id, Next) :-
    needed(exceeds(Bound, Slack, l(P, _, B, Rest)), Mode, Id, Next).
needed(if_full(Bound, Slack, Member), Mode, Id, Next) :-
    needed(exceeds(Bound, Slack, Member), Mode, Id, Next).
needed(exceeds(Bound, _, Member), _, _, overfull(Bound, Member)).

tie(P, Thing, tied(P, Marked)) :-
    ground(Thing),
    \+ is_number(Thing),
    (   number_of(Thing, _) -> Marked = Thing ; Marked = 0 ).

% What else its things may be, and what else is said of the numbers that it compares.
joined(Literal, Next) :-
    placed(Literal, _, Term),
    ground(Term),
    \+ is_number(Term),
    (   may_be(Term, Other),
        Next = merged(Term, Other)
    ;   arg(1, Literal, 2),
        ( Next = l(2, Term, _, []) ; Next = l(2, _, Term, []) )
    ).

% With too many members, some may have to fail the comparisons in the count's condition.
marked_step(Mode, Stated, Step) :-
    Stated = l(_, _, _, _),
    any_rule(Mode, Stated, _, _, Goals),
    memberchk(case(_, _, _, _), Goals),
    solve(Mode, Goals),
    member(case(Group, _, _, Terms), Goals),
    case_step(Mode, Group, _, Terms, Step),
    arg(4, Step, Conditions),
    memberchk(marked(_), Conditions).
