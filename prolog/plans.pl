:- module(nelsp_plans,
          [plan/3, premises/4, reaction/6, is_inert/2, sensitive/2, repeats_chain/3, has_facts/1,
           is_general/1]).
:- encoding(utf8).
:- use_module(session).
:- use_module(notes).
:- use_module(terms).
:- use_module(store).
:- use_module(index).
:- use_module(ways).

/** <module> Which rules are worth trying

Most rules of a theory cannot fire, or only restate a literal in other words. This module works
out, for one predicate at a time, what the searches can leave out. Each finding is kept as a note,
`note(Predicate, Topic, Mode)`, until a clause that it rests on changes.
*/

:- thread_local
    premises/4, % Predicate, Head, the goals of a way to prove it strictly, the ids of its rules
    listed/7.   % Predicate, Mode, and the rest as in reaction/6

%!  plan(+Mode, +Predicate, -Kind) is det.
%   Kind is `dead` (nothing is true of it), `facts`, or else `ways` or `transitive(Id)`, with a
%   way/4 for each way to prove it other than the transitive rule Id.
plan(Mode, P, Kind) :-
    plan(Mode, P, [], Kind).

plan(Mode, P, Open, Kind) :-
    (   noted(P, plan, Mode, Noted) -> true ; uncounted(note_plan(Mode, P, Open, Noted)) ),
    Kind = Noted.

note_plan(Mode, P, Open, Noted) :-
    Note = note(P, plan, Mode),
    Head = l(P, _, _, _),
    Planning = planning(Mode, Note, [P|Open]),
    setup_call_cleanup(trie_new(Seen),
                       ( trie_insert(Seen, Head-Head),
                         ways([node(Head, [Head], [])], Seen, Planning, All),
                         findall(Pair, trie_gen(Seen, Pair), Unfolded)
                       ),
                       trie_destroy(Seen)),
    findall(Other-Goal, ( member(way(Other, [Goal], _), All), Goal = l(_, _, _, _) ), Whole),
    append(Unfolded, Whole, Sufficient),
    exclude(is_roundabout(Sufficient), All, Ways),
    compile_ways(P, Mode, Ways),
    (   Mode == strict-proof -> note_premises(P, Ways) ; true ),
    kind(Ways, Mode, P, Noted),
    note(Note, Noted).

% A land has what is in it. It also has its cities, but only as they are in it.
is_roundabout(Sufficient, way(Head, Goals, _)) :-
    Goals = [_, _|_],
    member(Goal, Goals),
    Goal = l(Q, _, _, _),
    Pair = _-l(Q, _, _, _),
    member(Pair, Sufficient),
    copy_term(Pair, General),
    subsumes_term(General, Head-Goal),
    !.

note_premises(P, Ways) :-
    retractall(premises(P, _, _, _)),
    forall(member(way(Head, Goals, Reasons), Ways),
           ( findall(Id, member(_-(Id-_), Reasons), Rules),
             assertz(premises(P, Head, Goals, Rules))
           )).

kind([], _, _, dead) :- !.
kind(_, Mode, P, transitive(Id)) :- transitive(Mode, P, Id), !.
kind([way(_, [given(_)], [])], _, _, facts) :- !.
kind(_, _, _, ways).

transitive(Mode, P, Id) :-
    Head = l(P, _, _, _),
    rule(Mode, Head, Id, _, Goals),
    is_chain(Head, Goals),
    !.

is_chain(Head, [First, Second]) :-
    arg(1, Head, P),
    Chain = l(P, X, Z, [])-l(P, X, Y, [])-l(P, Y, Z, []),
    (   Head-First-Second =@= Chain -> true ; Head-Second-First =@= Chain ).

%!  repeats_chain(+Mode, +Predicate, +Id) is semidet.
%   The rule makes the predicate transitive, as another does already.
repeats_chain(Mode, P, Id) :-
    plan(Mode, P, transitive(Other)),
    Other \== Id,
    rule_with_id(Id, _, Head, _, Goals),
    is_chain(Head, Goals).

% Unfold rules with a single condition, breadth first, so that synonyms need no tables. Far down a
% taxonomy, only the kinds that a thing can be of get a plan.
ways([], _, _, []).
ways([Node|Nodes], Seen, Planning, Ways) :-
    findall(Option, option(Planning, Node, Option), Options),
    foldl(take(Seen), Options, Later-Ways, []-Others),
    append(Nodes, Later, Queue),
    ways(Queue, Seen, Planning, Others).

take(_, way(Head, Goals, Reasons), Nodes-[way(Head, Goals, Reasons)|Ways], Nodes-Ways) :-
    !.
take(Seen, node(Head, [Goal|Above], Reasons), Nodes0-Ways0, Nodes-Ways) :-
    (   trie_lookup(Seen, Head-Goal, _)
    ->  Nodes0-Ways0 = Nodes-Ways
    ;   trie_property(Seen, value_count(Size)), ( arg(3, Goal, B), B == 0 -> Size > 48 ; Size > 200 )
    ->  Nodes0-Ways0 = Nodes-[way(Head, [if_placed(Goal)], Reasons)|Ways]
    ;   trie_insert(Seen, Head-Goal),
        Nodes0-Ways0 = [node(Head, [Goal|Above], Reasons)|Nodes]-Ways
    ).

option(planning(_, Note, _), node(Head, [Literal|_], Reasons), Option) :-
    arg(1, Literal, Q),
    depend(Note, Q, heads),
    stocked(Q),
    Option = way(Head, [given(Literal)], Reasons).
option(_, node(Head, [Literal|_], Reasons), Option) :-
    arg(1, Literal, Q),
    is_wide(Q, heads),
    Option = way(Head, [by_index(Literal)], Reasons).
option(Planning, node(Head, [Literal|Above], Reasons), Option) :-
    Planning = planning(Mode, _, _),
    arg(1, Literal, Q),
    rule(Mode, Literal, Id, Values, Goals),
    % No shortest proof of a literal has that literal among its own premises.
    \+ ( member(Goal, Goals), among(Goal, [Literal|Above]) ),
    \+ ( Goals = [l(Q, _, _, _), _], rule_with_id(Id, _, Its, _, Body), is_chain(Its, Body) ),
    Longer = [Literal-(Id-Values)|Reasons],
    (   Goals = [Only], unfoldable(Mode, Only)
    ->  Option = node(Head, [Only, Literal|Above], Longer)
    ;   all_live(Planning, Goals),
        Option = way(Head, Goals, Longer)
    ).

% A constant or a repeated variable could be matched by another thing that it may be.
unfoldable(Mode, Literal) :-
    Literal = l(Q, _, _, _),
    (   Mode = _-proof -> true ; is_general(Literal) ),
    \+ transitive(Mode, Q, _).

%!  is_general(+Literal) is semidet.
%   Its arguments are different variables.
is_general(l(_, A, B, Rest)) :-
    (   var(Rest) -> All = [A, B] ; All = [A, B|Rest] ),
    exclude(==(0), All, Terms),
    term_variables(Terms, Variables),
    Variables == Terms.

among(Literal, Literals) :-
    member(Other, Literals),
    Other == Literal,
    !.

all_live(Planning, Goals) :-
    forall(member(l(Q, _, _, _), Goals), live(Planning, Q)),
    Planning = planning(_, Note, _),
    forall(member(given(l(Q, _, _, _)), Goals),
           ( stocked(Q) -> true ; depend(Note, Q, heads), fail )).

% In doubt, as in a cycle, far down or among generic statements, a predicate counts as live. Few
% statements deny anything, so a negative one is always worth a look.
live(planning(Mode, Note, Open), Q) :-
    (   ( stocked(Q) ; memberchk(Q, Open) ; Open = [_, _, _, _|_] ; Mode = default-_, Q > 0 )
    ->  true
    ;   plan(Mode, Q, Open, dead)
    ->  depend(Note, Q, plan),
        fail
    ;   true
    ).

%!  has_facts(+Predicate) is semidet.
%   Some fact gives it, with no other condition.
has_facts(P) :-
    plan(strict-proof, P, _),
    premises(P, _, [given(Fact)], _),
    is_general(Fact),
    arg(1, Fact, Q),
    fact_count(Q, Count),
    Count > 0,
    !.

%!  reaction(+Mode, +Literal, -Id, -Head, -Values, -Others) is nondet.
%   Clause Id gives Head from Literal and the Others, and that may lead to a contradiction.
reaction(Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, P),
    (   noted(P, reactions, Mode, _) -> true ; uncounted(note_reactions(Mode, P)) ),
    (   listed(P, Mode, Id, Literal, Head, Values, Others)
    ;   is_wide(P, bodies),
        indexed_trigger(Mode, Literal, Id, Head, Values, Others),
        arg(1, Head, Q),
        sensitive(Mode, Q)
    ).

%!  is_inert(+Mode, +Predicate) is semidet.
%   No fact with this predicate can take part in a contradiction.
is_inert(Mode, P) :-
    Opposite is -P,
    plan(Mode, Opposite, dead),
    \+ is_wide(P, bodies),
    \+ reaction(Mode, l(P, _, _, _), _, _, _, _).

note_reactions(Mode, P) :-
    Planning = planning(Mode, note(P, reactions, Mode), []),
    Literal = l(P, _, _, _),
    retractall(listed(P, Mode, _, _, _, _, _)),
    forall(( firing(Planning, Literal, Id, Head, Values, Others),
             \+ \+ leads_on(Planning, Head, [Literal|Others], 2)
           ),
           assertz(listed(P, Mode, Id, Literal, Head, Values, Others))),
    note(note(P, reactions, Mode), listed).

firing(Planning, Literal, Id, Head, Values, Others) :-
    Planning = planning(Mode, Note, _),
    arg(1, Literal, P),
    depend(Note, P, bodies),
    trigger(Mode, Literal, Id, Head, Values, Others),
    all_live(Planning, Others).

% Whether Literal can lead to a contradiction other than by giving back what is Known.
leads_on(Planning, Literal, Known, Depth) :-
    \+ among(Literal, Known),
    arg(1, Literal, P),
    (   can_clash(Planning, P)
    ->  true
    ;   Depth =:= 0
    ->  Planning = planning(Mode, Note, _),
        (   sensitive(Mode, P) -> true ; depend(Note, P, sensitive), fail )
    ;   Below is Depth - 1,
        firing(Planning, Literal, _, Head, _, Others),
        append(Others, [Literal|Known], More),
        leads_on(Planning, Head, More, Below)
    ).

can_clash(planning(Mode, Note, Open), P) :-
    Opposite is -P,
    depend(Note, P, bodies),
    (   between(-1, 2, P)
    ;   live(planning(Mode, Note, Open), Opposite)
    ;   is_wide(P, bodies)
    ),
    !.

%!  sensitive(+Mode, +Predicate) is semidet.
%   Some chain of rules leads from the predicate to one that can clash.
sensitive(Mode, P) :-
    (   noted(P, sensitive, Mode, Finding)
    ->  true
    ;   Planning = planning(Mode, note(P, sensitive, Mode), []),
        (   reaches_clash([P], [P], Planning) -> Finding = true ; Finding = false ),
        note(note(P, sensitive, Mode), Finding)
    ),
    Finding == true.

reaches_clash([P|Queue0], Seen0, Planning) :-
    (   ( can_clash(Planning, P) ; length(Seen0, Size), Size > 200 )
    ->  true
    ;   findall(Q, firing(Planning, l(P, _, _, _), _, l(Q, _, _, _), _, _), Found),
        sort(Found, Next),
        ord_union(Seen0, Next, Seen, New),
        append(Queue0, New, Queue),
        reaches_clash(Queue, Seen, Planning)
    ).
