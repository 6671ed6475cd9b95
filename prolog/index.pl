:- module(nelsp_index,
          [indexed_rule/5, unbridged_rule/5, indexed_trigger/6, may_stand/2, first_positions/2,
           conditions_on/2, is_misplaced/2, standing/4, few_positions/2, equation_with/2,
           can_stand/4]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(links).
:- use_module(store).

/** <module> Finds the rules that can apply to a thing

"Is Rex an animal?" does not try every kind of animal. The closure of a thing holds each position of
a predicate in which it can stand: those of its facts, and those that edges lead to from there. A
rule whose guard is not in the closure cannot fire, so leaving it out changes no result.

A closure has one of three views. It follows the `strict` edges, or the `default` ones too, or is
`joint`: it follows all edges, but only where it has both their guards. Without that, the generic
statements of an encyclopedia lead from any kind to nearly every other.
*/

% With any_thing/1, the guards that are no position and no thing.
any_symbol(7).
any_skolem(15).
any_number(19).

%!  indexed_rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   The rules for a wide predicate that rule/5 leaves out.
indexed_rule(Mode, Head, Id, Values, Goals) :-
    indexed_rule(all, Mode, Head, Id, Values, Goals).

%!  unbridged_rule(+Mode, ?Head, -Id, -Values, -Goals) is nondet.
%   As indexed_rule/5, but it may leave out those that give a flat atom its event.
unbridged_rule(Mode, Head, Id, Values, Goals) :-
    indexed_rule(unbridged, Mode, Head, Id, Values, Goals).

indexed_rule(Which, Mode, Head, Id, Values, Goals) :-
    (   ( anchor(Head, Place, Term) ; placed(Head, Place, Term), number_sources(Term, _) )
    ->  arg(1, Head, P),
        ( Which == all -> position(P, Place, Position) ; position_code(P, Place, Position) ),
        linked(Mode, Position, Term, Id),
        rule_with_id(Id, Mode, Head, Values, Goals)
    ;   other_rule(Mode, Head, Id, Values, Goals)
    ).

% A thing that fills a role only in the event of a flat atom counts as its third argument.
position(P, Place, Position) :-
    (   position_code(P, Place, Position)
    ;   Place == 2, role(P), position_code(P, 3, Position)
    ).

%!  indexed_trigger(+Mode, +Literal, -Id, -Head, -Values, -Others) is nondet.
%   The rules for a wide predicate that trigger/6 leaves out.
indexed_trigger(Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, P),
    findall(Id,
            ( ( Place = 0, Term = none ; placed(Literal, Place, Term) ),
              position_code(P, Place, Position),
              Target is Position + 2,
              linked(Mode, Target, Term, Id)
            ),
            Found),
    sort(Found, Ids),
    member(Id, Ids),
    trigger_with_id(Id, Mode, Literal, Head, Values, Others).

%!  may_stand(+Mode, +Literal) is semidet.
%   False only if nothing can make the literal true of its things.
may_stand(Level-_, Literal) :-
    (   anchor(Literal, Place, Term), \+ may_be(Term, _)
    ->  arg(1, Literal, P),
        can_stand(Level, Term, P, Place)
    ;   true
    ).

%!  can_stand(+Level, +Thing, +Predicate, +Place) is semidet.
can_stand(Level, Term, P, Place) :-
    sources(Level, Term, View, Sources),
    position(P, Place, Position),
    member(Source, Sources),
    closure(View, Source, Trie),
    trie_lookup(Trie, Position, _),
    !.

%!  is_misplaced(+Mode, +Literal) is semidet.
%   A quick refusal, which pays once the index is in use at all.
is_misplaced(Mode, Literal) :-
    closure_of(_, _, _, _),
    !,
    arg(1, Literal, P),
    \+ unlinked(P),
    \+ may_stand(Mode, Literal).

%!  standing(+Mode, +Literal, -Place, -Tries) is semidet.
%   The thing in this Place, the first or second, can stand only in the positions that Tries have.
%   Fails unless the index is in use.
standing(Level-_, Literal, Place, Tries) :-
    closure_of(_, _, _, _),
    !,
    anchor(Literal, Place, Term),
    Place < 3,
    \+ may_be(Term, _),
    sources(Level, Term, View, Sources),
    maplist(closure(View), Sources, Tries),
    maplist(is_trie, Tries).  % making one may have dropped the others

%!  first_positions(+Term, -Positions) is det.
%   Those in which a fact or the head of a rule names the term, each as `Predicate-Place`.
first_positions(Term, Positions) :-
    fetch_thing(Term),
    thing_code(Term, Thing),
    From is 2 * Thing,
    findall(P-Place,
            ( ( mentioned(Thing, Position) ; edge(From, Position, _, _) ),
              P is Position >> 4,
              Place is (Position >> 2) /\ 3
            ),
            Found),
    sort(Found, Positions).

%!  few_positions(?Term, -Positions) is semidet.
%   The codes of those in which facts have the term, unless they are very many.
few_positions(Term, Positions) :-
    thing_code(Term, Thing),
    fetch_thing(Term),
    (   recalled(crowded(Thing), _)
    ->  fail
    ;   findall(Position, mentioned(Thing, Position), Positions),
        length(Positions, Count),
        (   Count < 100 -> true ; keep(crowded(Thing), true), fail )
    ).

%!  conditions_on(+Term, -Id) is nondet.
%   A strict rule, not core, that names the term in a condition.
conditions_on(Term, Id) :-
    fetch_thing(Term),
    thing_code(Term, Thing),
    findall(Target, ( link(_, Target, Thing, _), Target /\ 3 =:= 2 ), Found),
    sort(Found, Targets),
    member(Target, Targets),
    ignore(fetch_rules(Target, [Thing])),
    rules_under(Target, [Thing], Ids),
    member(Id, Ids).

% Of several things, the one that came last has the fewest facts as a rule. Symbols have the most.
anchor(l(P, A, B, Rest), Place, Term) :-
    (   Rest == [], ( P =:= 1 ; var(B) ; B == 0 ), thing_code(A, _)
    ->  Place = 1, Term = A
    ;   Rest == [], var(A)
    ->  Place = 2, Term = B, thing_code(B, _)
    ;   Rest == [], rank(A, First), rank(B, Second)
    ->  ( First @> Second -> Place = 1, Term = A ; Place = 2, Term = B )
    ;   findall(Rank-At, ( placed(l(P, A, B, Rest), At, Thing), rank(Thing, Rank) ), All),
        max_member(Best-Place, All),
        once(( placed(l(P, A, B, Rest), Place, Term), rank(Term, Best) ))
    ).

rank(Term, Rank) :-
    thing_code(Term, Thing),
    Sort is Thing /\ 15,
    (   Sort =:= 1 -> Rank = 1-Thing ; Sort =:= 13 -> Rank = 0-Thing ; Rank = 2-Thing ).

% The rules with a link to the target whose guard can be true of the term.
linked(Level-_, Strict, Term, Id) :-
    (   thing_code(Term, _) -> sources(Level, Term, View, Sources)
    ;   number_sources(Term, Sources) -> View = Level
    ;   View = Level, Sources = [none]
    ),
    rules_for_all(Sources, View, Strict, [], Found),
    (   Level == default
    ->  Generic is Strict + 1,
        rules_for_all(Sources, View, Generic, Found, All)
    ;   All = Found
    ),
    sort(All, Ids),
    member(Id, Ids).

rules_for_all([], _, _, Ids, Ids).
rules_for_all([Source|Sources], View, Target, Before, All) :-
    rules_for(Source, View, Target, Ids),
    append(Ids, Before, Found),
    rules_for_all(Sources, View, Target, Found, All).

% Only small whole numbers have closures, and unguarded rules need none.
rules_for(none, _, Target, Ids) :-
    !,
    (   recalled(linked(Target), Ids)
    ->  true
    ;   fetch(Target, "all links"),
        findall(Id, ( link(_, Target, _, Id), Id \== waiting ), Found),
        sort(Found, Ids),
        keep(linked(Target), Ids)
    ).
rules_for(Source, View, Target, Ids) :-
    closure(View, Source, Trie),
    trie_property(Trie, value_count(Size)),
    Key = rules(Target, View, Source, Size),  % a closure only grows
    (   looked_up(Key, Ids)
    ->  true
    ;   rules_within(Trie, Size, Target, Ids),
        note_lookup(Key, Ids)
    ).

rules_within(Trie, Size, Target, Ids) :-
    (   links_to(Target, Links), Links < Size
    ->  findall(Guard, linked_guard(Trie, Target, Guard), Found)
    ;   findall(Guard, guard_with_link(Trie, Target, Guard), Found)
    ),
    sort(Found, Guards),
    % A rule that is fetched may get another guard than it has in the archive.
    (   fetch_rules(Target, Guards)
    ->  rules_within(Trie, Size, Target, Ids)
    ;   rules_under(Target, Guards, Ids)
    ).

linked_guard(Trie, Target, Guard) :-
    link(_, Target, Guard, _),
    trie_lookup(Trie, Guard, _).

guard_with_link(Trie, Target, Guard) :-
    link_key(Target, 0, Base),
    trie_gen(Trie, Guard, _),
    Key is Base + Guard,
    \+ \+ link(Key, _, _, _).

% Fails if the archive has no more of them.
fetch_rules(Target, Guards) :-
    findall(Guard-Key,
            ( member(Guard, Guards), link_key(Target, Guard, Key), link(Key, _, _, Id),
              Id == waiting
            ),
            Waiting),
    Waiting \== [],
    pairs_keys_values(Waiting, Wanted, Keys),
    ask_python(["links", Target|Wanted]),
    forall(( member(Key, Keys), clause(link(Key, _, _, Id), true, Clause), Id == waiting ),
           erase(Clause)).

rules_under(Target, Guards, Ids) :-
    findall(Id, ( member(Guard, Guards), link_key(Target, Guard, Key), link(Key, _, _, Id) ), Found),
    sort(Found, Ids).

% A thing that may be another could meet one guard, and that other the second.
sources(Level, Term, View, Sources) :-
    sources(Term, Own),
    (   Level == default, \+ may_be(Term, _)
    ->  View = joint,
        (   sort(Own, Sorted), Sorted = [_, _|_]
        ->  atomic_list_concat(Sorted, ',', Set),  % an atom, by which its closure is indexed
            Sources = [Set]
        ;   Sources = Own
        )
    ;   View = Level,
        Sources = Own
    ).

% The closure of a term is the union of those of its sources. Most things have a few positions,
% whose closures they share. One with many, or that rules name, is a source of its own.
sources(Term, Sources) :-
    thing_code(Term, Thing),
    (   recalled(sources(Thing), Sources)
    ->  true
    ;   fetch_thing(Term),
        (   \+ closure_of(Thing, _, _, _),
            Thing /\ 3 =:= 1, Thing /\ 15 =\= 13,
            \+ is_named_by_rule(Thing),
            few_mentions(Thing, Positions)
        ->  ( Positions == [] -> any_thing(Any), Sources = [Any] ; Sources = Positions )
        ;   Sources = [Thing]
        ),
        keep(sources(Thing), Sources)
    ).

% A new year sets off only the rules that other facts about that year can meet. But what is said of
% a thing that may be the number is not in its closure.
number_sources(Term, Sources) :-
    number_code(Term, Code),
    \+ may_be(Term, _),
    \+ is_equated(Term),
    (   \+ is_named_by_rule(Code), few_mentions(Code, Positions)
    ->  any_number(Any),
        Sources = [Any|Positions]
    ;   Sources = [Code]
    ).

%!  equation_with(+Number, -Id) is nondet.
%   A rule by which some thing may be this small whole number.
equation_with(Number, Id) :-
    is_equated(Number),
    (   rule(strict-possible, l(1, Named, _, []), Id, _, _),
        Named == Number
    ;   number_code(Number, Code),
        position_code(1, 1, Target),
        ignore(fetch_rules(Target, [Code])),
        rules_under(Target, [Code], Ids),
        member(Id, Ids)
    ).

is_equated(Number) :-
    number_code(Number, Code),
    Number = q(N, _),
    fetch(N, "positions"),
    From is 2 * Code,
    edge(From, Position, _, _),
    Position >> 4 =:= 1,
    !.

few_mentions(Thing, Positions) :-
    findall(Position, limit(13, mentioned(Thing, Position)), Positions),
    length(Positions, Count),
    Count < 13.

is_named_by_rule(Thing) :-
    (   link(_, _, Thing, _)
    ;   ( From is 2 * Thing ; From is 2 * Thing + 1 ),
        edge(From, _, _, _)
    ),
    !.

% A closure is taken out while it grows, so that a search which is given up leaves none half done.
closure(View, Thing, Trie) :-
    edges_logged(Logged),
    (   closure_of(Thing, View, Trie, Logged), \+ pending(Thing, View, _)
    ->  true
    ;   (   retract(closure_of(Thing, View, Trie, Seen))
        ->  findall(Guard, lacking(Thing, View, Trie, Seen-Logged, Guard), Guards)
        ;   make_room,
            trie_new(Trie),
            retractall(pending(Thing, View, _)),
            findall(Guard, first_guard(Thing, Guard), Guards)
        ),
        include(is_new_in(Trie), Guards, New),
        grow(New, View, Trie),
        edges_logged(Now),
        assertz(closure_of(Thing, View, Trie, Now))
    ).

first_guard(Set, Guard) :-
    atom(Set),
    !,
    (   any_thing(Guard)
    ;   atomic_list_concat(Positions, ',', Set), member(Text, Positions), atom_number(Text, Guard)
    ).
first_guard(Thing, Thing).
first_guard(_, Guard) :-
    any_thing(Guard).
first_guard(Thing, Guard) :-
    Thing /\ 15 =:= 13,
    any_symbol(Guard).
first_guard(Thing, Guard) :-
    Thing /\ 3 =:= 2,
    any_skolem(Guard).
first_guard(Thing, Guard) :-
    is_number_code(Thing),
    any_number(Guard).
first_guard(Thing, Guard) :-
    mentioned(Thing, Guard).

lacking(Thing, View, _, _, Guard) :-
    retract(pending(Thing, View, Guard)).
lacking(_, View, Trie, Seen-Logged, To) :-
    trie_property(Trie, value_count(Size)),
    (   Size < Logged - Seen
    ->  trie_gen(Trie, Guard, _),
        leads_to(View, Trie, Guard, To)
    ;   First is Seen + 1,
        between(First, Logged, Number),
        logged_edge(Number, From, To, Second),
        ( View \== strict -> true ; From /\ 1 =:= 0 ),
        Guard is From >> 1,
        trie_lookup(Trie, Guard, _),
        ( View == joint -> trie_lookup(Trie, Second, _) ; true )
    ).

is_new_in(Trie, Guard) :-
    trie_insert(Trie, Guard, true).

% From the guards that have just been added.
grow([], _, _) :-
    !.
grow(New, View, Trie) :-
    tick,
    unmet(New, Unmet),
    % The links of a thing have come with its facts.
    (   archived, exclude(is_thing, Unmet, Wanted), Wanted \== []
    ->  ask_python(["guards"|Wanted])
    ;   true
    ),
    forall(member(Guard, Unmet), assertz(entered(Guard))),
    findall(To, added(New, View, Trie, To), Next),
    grow(Next, View, Trie).

unmet([], []).
unmet([Guard|Guards], Unmet) :-
    (   entered(Guard) -> Unmet = Rest ; Unmet = [Guard|Rest] ),
    unmet(Guards, Rest).

added(Guards, View, Trie, To) :-
    member(Guard, Guards),
    leads_to(View, Trie, Guard, To),
    trie_insert(Trie, To, true).

is_thing(Guard) :-
    Sort is Guard /\ 3,
    (   between(1, 2, Sort) -> true ; is_number_code(Guard) ).

is_number_code(Guard) :-
    Guard /\ 3 =:= 3,
    Guard >= 35.

leads_to(View, Trie, Guard, To) :-
    (   From is 2 * Guard ; View \== strict, From is 2 * Guard + 1 ),
    edge(From, To, Second, _),
    (   View == joint -> trie_lookup(Trie, Second, _) ; true ).
leads_to(joint, Trie, Second, To) :-
    seconded(Second, To, Guard, _),
    trie_lookup(Trie, Guard, _).
