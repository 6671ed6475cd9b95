:- module(nelsp_links,
          [ add_links/3, add_waiting_links/1, remove_links/1, has_side/2, link/4, link_key/3,
            edge/4, seconded/4, mention/4, mention_all/2, often/3, mentioned/2, forget_witnesses/0,
            closure_of/4, pending/3, entered/1, logged_edge/4, edges_logged/1, start_linking/0,
            any_thing/1, make_room/0, looked_up/2, note_lookup/2, forget_lookups/0,
            links_to/2
          ]).
:- encoding(utf8).
:- use_module(terms).

/** <module> The data of the rule index

A link `to(Guard, Target, Second)` says that a rule uses a thing in the position Target only if both
guards can be true of that thing. links.py chooses the guards, and explains the codes. A link to a
position in the head is also an edge: what can stand in the guards can stand in the target.
*/

:- thread_local
    link/4,             % Key, Target, Guard, the Id of the rule, or `waiting` in the archive
    edge/4,             % Guard and level, the position that it leads to, Second, Id
    seconded/4,         % The same from its Second guard: Second, position, Guard, Id
    closure_of/4,       % Source, View, a trie of guards, the logged edges it has seen
    pending/3,          % Thing, View, a position that its closure still lacks
    entered/1,          % A guard that is in some closure
    logged_edge/4,      % Number, and as edge/4: it came after the guard was entered
    often/3,            % Thing, Position, at least how many facts have it there
    passing/1.          % A mention of a witness

%!  start_linking is det.
%   Call this once in each engine.
start_linking :-
    trie_new(Mentions),
    nb_setval(nelsp_mentions, Mentions),
    trie_new(Targets),
    nb_setval(nelsp_targets, Targets),
    nb_setval(nelsp_edges, 0),
    nb_setval(nelsp_closures, 0),
    trie_new(Lookups),
    nb_setval(nelsp_lookups, Lookups).

%!  looked_up(+Key, -Ids) is semidet.
%   The rules that a closure led to. They stay the same until a rule with links comes or goes.
looked_up(Key, Ids) :-
    nb_getval(nelsp_lookups, Lookups),
    trie_lookup(Lookups, Key, Ids).

note_lookup(Key, Ids) :-
    nb_getval(nelsp_lookups, Lookups),
    (   trie_property(Lookups, value_count(Count)), Count >= 100 000
    ->  forget_lookups
    ;   trie_update(Lookups, Key, Ids)
    ).

forget_lookups :-
    nb_getval(nelsp_lookups, Old),
    (   trie_property(Old, value_count(0))
    ->  true
    ;   trie_new(Lookups),
        nb_setval(nelsp_lookups, Lookups),
        trie_destroy(Old)
    ).

% The guard that is true of every thing.
any_thing(3).

link_key(Target, Guard, Key) :-
    Key is Target << 32 + Guard.

has_side(Links, heads) :-
    member(to(_, Target, _), Links),
    Target /\ 2 =:= 0,
    !.

add_links([], _, _).
add_links([to(Guard, Target, Second)|Links], Rank, Id) :-
    (   Rank == core -> true ; add_link(Guard, Target, Id) ),
    (   add_edge(to(Guard, Target, Second), Id, From, To), entered(Guard)
    ->  log_edge(From, To, Second)
    ;   true
    ),
    add_links(Links, Rank, Id).

add_waiting_links(Links) :-
    forall(member(to(Guard, Target, Second), Links),
           ( add_link(Guard, Target, waiting),
             ignore(add_edge(to(Guard, Target, Second), waiting, _, _))
           )).

add_link(Guard, Target, Id) :-
    link_key(Target, Guard, Key),
    assertz(link(Key, Target, Guard, Id)),
    links_to(Target, Before),
    Count is Before + 1,
    nb_getval(nelsp_targets, Targets),
    trie_update(Targets, Target, Count).

%!  links_to(+Target, -Count) is det.
%   So many have been added. Some of them may be gone.
links_to(Target, Count) :-
    nb_getval(nelsp_targets, Targets),
    (   trie_lookup(Targets, Target, Added) -> Count = Added ; Count = 0 ).

add_edge(to(Guard, Target, Second), Id, From, To) :-
    Target /\ 2 =:= 0,
    From is 2 * Guard + (Target /\ 1),
    To is Target - (Target /\ 1),
    \+ edge(From, To, Second, waiting),
    assertz(edge(From, To, Second, Id)),
    (   any_thing(Second) -> true ; assertz(seconded(Second, To, Guard, Id)) ).

% Closures only grow: one that outlives a rule just leads to a rule that does not fire.
remove_links(Id) :-
    retractall(link(_, _, _, Id)),
    retractall(edge(_, _, _, Id)),
    retractall(seconded(_, _, _, Id)).

edges_logged(Number) :-
    nb_getval(nelsp_edges, Number).

log_edge(From, To, Second) :-
    edges_logged(Before),
    (   Before < 2000
    ->  Number is Before + 1,
        assertz(logged_edge(Number, From, To, Second)),
        nb_setval(nelsp_edges, Number)
    ;   forget_closures
    ).

%!  make_room is det.
%   For one more closure. Things with the same positions share one, but there are many such sets.
make_room :-
    (   nb_getval(nelsp_closures, Count), Count >= 5 000 -> forget_closures ; true ),
    count_closures(1).

count_closures(More) :-
    nb_getval(nelsp_closures, Before),
    Count is Before + More,
    nb_setval(nelsp_closures, Count).

forget_closures :-
    forget_lookups,
    retractall(logged_edge(_, _, _, _)),
    retractall(pending(_, _, _)),
    forall(retract(closure_of(_, _, Trie, _)), trie_destroy(Trie)),
    nb_setval(nelsp_closures, 0),
    nb_setval(nelsp_edges, 0).

%!  mention_all(+Fact, +Count) is det.
mention_all(l(P, A, B, Rest), Count) :-
    mention(A, P, 1, Count),
    mention(B, P, 2, Count),
    (   Rest == [] -> true ; forall(member(C, Rest), mention(C, P, 3, Count)) ).

%!  mention(+Term, +Predicate, +Place, +Count) is det.
%   So many more facts have the term in this position.
mention(Term, P, Place, Count) :-
    ( thing_code(Term, Thing) ; number_code(Term, Thing) ),
    !,
    position_code(P, Place, Position),
    nb_getval(nelsp_mentions, Mentions),
    (   trie_lookup(Mentions, Thing-Position, Before)
    ->  true
    ;   Before = 0,
        (   is_passing(Thing) -> assertz(passing(Thing-Position)) ; true ),
        forall(closure_of(Thing, View, _, _), assertz(pending(Thing, View, Position)))
    ),
    Total is Before + Count,
    trie_update(Mentions, Thing-Position, Total),
    (   Total >= 16, msb(Total) > msb(max(1, Before))
    ->  retractall(often(Thing, Position, _)),
        assertz(often(Thing, Position, Total))
    ;   true
    ).
mention(_, _, _, _).

% The code of a witness or a stranger.
is_passing(Thing) :-
    Sort is Thing /\ 15,
    ( Sort =:= 5 ; Sort =:= 9 ),
    !.

%!  mentioned(+Thing, -Position) is nondet.
mentioned(Thing, Position) :-
    nb_getval(nelsp_mentions, Mentions),
    trie_gen(Mentions, Thing-Position, _).

%!  forget_witnesses is det.
%   Once nothing is supposed.
forget_witnesses :-
    nb_getval(nelsp_mentions, Mentions),
    forall(retract(passing(Thing-Position)),
           ( trie_delete(Mentions, Thing-Position, _),
             retractall(pending(Thing, _, _)),
             retractall(entered(Thing)),
             forall(retract(closure_of(Thing, _, Trie, _)), ( trie_destroy(Trie), count_closures(-1) ))
           )).
