:- module(nelsp_plans, [plan/3, reaction/6]).
:- encoding(utf8).
:- use_module(store).

/** <module> Which rules are worth trying

Most rules of a theory cannot fire, or only restate a literal in other words. This module works
out, for one predicate at a time, what the searches can leave out. Each finding is kept as a note,
`note(Predicate, Topic, Mode)`, until a clause that it rests on changes.
*/

% With more rules than this, a predicate changes too often for a note to pay.
wide(48).

%!  plan(+Context, +Predicate, -Kind) is det.
%   Kind is `dead` (nothing is true of it), `facts`, `wide` (try each rule), or else `ways` or
%   `transitive(Id)`, with `way(Predicate, Mode, Head, Goals, Reasons)` in the store for each way
%   to prove it other than the transitive rule Id.
plan(Context, P, Kind) :-
    plan(Context, P, [], Kind).

plan(Store/Mode, P, _, Kind) :-
    Store:noted(P, plan, Mode, Noted),
    !,
    Kind = Noted.
plan(Store/Mode, P, Open, Kind) :-
    Note = note(P, plan, Mode),
    (   is_wide(Store:rule(P, Mode, _, _, _, _))
    ->  Noted = wide
    ;   Head = l(P, _, _, _),
        ways([node(Head, [Head], [])], [Head-Head], planning(Store/Mode, Note, [P|Open]), Ways),
        retractall(Store:way(P, Mode, _, _, _)),
        forall(member(way(H, Goals, Reasons), Ways), assertz(Store:way(P, Mode, H, Goals, Reasons))),
        kind(Ways, Store/Mode, P, Noted)
    ),
    assertz(Store:noted(P, plan, Mode, Noted)),
    Kind = Noted.

kind([], _, _, dead) :- !.
kind(_, Context, P, transitive(Id)) :- transitive(Context, P, Id), !.
kind([way(_, _, [])], _, _, facts) :- !.
kind(_, _, _, ways).

is_wide(Clause) :-
    wide(Limit),
    \+ \+ call_nth(Clause, Limit).

transitive(Store/Mode, P, Id) :-
    Store:rule(P, Mode, Id, Head, _, [First, Second]),
    Chain = l(P, X, Z, [])-l(P, X, Y, [])-l(P, Y, Z, []),
    (   Head-First-Second =@= Chain ; Head-Second-First =@= Chain ),
    !.

% Unfold rules with a single condition, breadth first, so that synonyms need no tables.
ways([], _, _, []).
ways([Node|Nodes], Seen0, Planning, Ways) :-
    findall(Option, option(Planning, Node, Option), Options),
    foldl(take, Options, Seen0-Later-Ways, Seen-[]-Others),
    append(Nodes, Later, Queue),
    ways(Queue, Seen, Planning, Others).

take(way(Head, Goals, Reasons), Seen-Nodes-[way(Head, Goals, Reasons)|Ways], Seen-Nodes-Ways).
take(node(Head, [Goal|Above], Reasons), Seen0-Nodes0-Ways0, Seen-Nodes-Ways) :-
    (   member(Pair, Seen0), Pair =@= Head-Goal
    ->  Seen-Nodes0-Ways0 = Seen0-Nodes-Ways
    ;   length(Seen0, Size), wide(Limit), Size > Limit
    ->  Seen-Nodes0-Ways0 = Seen0-Nodes-[way(Head, [Goal], Reasons)|Ways]
    ;   Seen-Nodes0-Ways0 = [Head-Goal|Seen0]-[node(Head, [Goal|Above], Reasons)|Nodes]-Ways
    ).

option(planning(Store/_, Note, _), node(Head, [Literal|_], Reasons), Option) :-
    arg(1, Literal, Q),
    depend(Store, Q, heads, Note),
    Store:stocked(Q, _),
    Option = way(Head, [given(Literal)], Reasons).
option(Planning, node(Head, [Literal|Above], Reasons), Option) :-
    Planning = planning(Store/Mode, _, _),
    arg(1, Literal, Q),
    Store:rule(Q, Mode, Id, Literal, Values, Goals),
    % No shortest proof of a literal has that literal among its own premises.
    \+ ( member(Goal, Goals), among(Goal, [Literal|Above]) ),
    \+ ( Goals = [l(Q, _, _, _), _], transitive(Store/Mode, Q, First), First == Id ),
    Longer = [Literal-(Id-Values)|Reasons],
    (   Goals = [Only], unfoldable(Store/Mode, Only)
    ->  Option = node(Head, [Only, Literal|Above], Longer)
    ;   all_live(Planning, Goals),
        Option = way(Head, Goals, Longer)
    ).

unfoldable(Store/Mode, l(Q, _, _, _)) :-
    \+ is_wide(Store:rule(Q, Mode, _, _, _, _)),
    \+ transitive(Store/Mode, Q, _).

among(Literal, Literals) :-
    member(Other, Literals),
    Other == Literal,
    !.

all_live(Planning, Goals) :-
    forall(member(l(Q, _, _, _), Goals), live(Planning, Q)).

% In doubt, as in a cycle or far down, a predicate counts as live.
live(planning(Store/Mode, Note, Open), Q) :-
    (   ( Store:stocked(Q, _) ; memberchk(Q, Open) ; Open = [_, _, _, _|_] )
    ->  true
    ;   plan(Store/Mode, Q, Open, dead)
    ->  depend(Store, Q, plan, Note),
        fail
    ;   true
    ).

%!  reaction(+Context, +Literal, -Id, -Head, -Values, -Others) is nondet.
%   Clause Id gives Head from Literal and the Others, and that may lead to a contradiction.
reaction(Store/Mode, Literal, Id, Head, Values, Others) :-
    arg(1, Literal, P),
    (   Store:noted(P, reactions, Mode, Kind) -> true ; note_reactions(Store/Mode, P, Kind) ),
    (   Kind == wide
    ->  Store:trigger(P, Mode, Id, Literal, Head, Values, Others)
    ;   Store:reaction(P, Mode, Id, Literal, Head, Values, Others)
    ).

note_reactions(Store/Mode, P, Kind) :-
    (   is_wide(Store:trigger(P, Mode, _, _, _, _, _))
    ->  Kind = wide
    ;   Kind = listed,
        Planning = planning(Store/Mode, note(P, reactions, Mode), []),
        Literal = l(P, _, _, _),
        retractall(Store:reaction(P, Mode, _, _, _, _, _)),
        forall(( firing(Planning, Literal, Id, Head, Values, Others),
                 \+ \+ leads_on(Planning, Head, [Literal|Others], 2)
               ),
               assertz(Store:reaction(P, Mode, Id, Literal, Head, Values, Others)))
    ),
    assertz(Store:noted(P, reactions, Mode, Kind)).

firing(Planning, Literal, Id, Head, Values, Others) :-
    Planning = planning(Store/Mode, Note, _),
    arg(1, Literal, P),
    depend(Store, P, bodies, Note),
    Store:trigger(P, Mode, Id, Literal, Head, Values, Others),
    all_live(Planning, Others).

% Whether Literal can lead to a contradiction other than by giving back what is Known.
leads_on(Planning, Literal, Known, Depth) :-
    \+ among(Literal, Known),
    arg(1, Literal, P),
    (   can_clash(Planning, P)
    ->  true
    ;   Depth =:= 0
    ->  sensitive(Planning, P)
    ;   Below is Depth - 1,
        firing(Planning, Literal, _, Head, _, Others),
        append(Others, [Literal|Known], More),
        leads_on(Planning, Head, More, Below)
    ).

can_clash(planning(Store/Mode, Note, Open), P) :-
    Opposite is -P,
    (   P =:= 0
    ;   live(planning(Store/Mode, Note, Open), Opposite)
    ;   is_wide(Store:trigger(P, Mode, _, _, _, _, _))
    ),
    !.

% Whether any chain of rules leads from the predicate to one that can clash.
sensitive(planning(Store/Mode, Note, _), P) :-
    (   Store:noted(P, sensitive, Mode, Finding)
    ->  true
    ;   Planning = planning(Store/Mode, note(P, sensitive, Mode), []),
        (   reaches_clash([P], [P], Planning) -> Finding = true ; Finding = false ),
        assertz(Store:noted(P, sensitive, Mode, Finding))
    ),
    (   Finding == true -> true ; depend(Store, P, sensitive, Note), fail ).

reaches_clash([P|Queue0], Seen0, Planning) :-
    (   ( can_clash(Planning, P) ; length(Seen0, Size), Size > 200 )
    ->  true
    ;   findall(Q, firing(Planning, l(P, _, _, _), _, l(Q, _, _, _), _, _), Found),
        sort(Found, Next),
        ord_union(Seen0, Next, Seen, New),
        append(Queue0, New, Queue),
        reaches_clash(Queue, Seen, Planning)
    ).
