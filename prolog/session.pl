:- module(nelsp_session, [ask_python/2, tick/0, start_ticking/0, uncounted/1]).
:- encoding(utf8).

/** <module> Talking to Python in the middle of a request

Each theory lives in an engine, which hands control back to Python whenever it needs stored clauses,
and every few milliseconds besides. Python then sees Ctrl-C, and keeps the budget. To give a request
up, it just sends the next one.
*/

:- meta_predicate uncounted(0).

%!  ask_python(+Question, -Answer) is det.
%   Question is a list that prints as JSON.
%   @throws superseded(Request) if Python sends a request in place of an answer.
ask_python(Question, Answer) :-
    format(string(Text), '~q', [Question]),
    engine_yield(Text),
    engine_fetch(Posted),
    term_string(Term, Posted),
    (   Term = answer(Answer) -> true ; throw(superseded(Term)) ).

%!  start_ticking is det.
start_ticking :-
    statistics(inferences, Now),
    Next is Now + 10 000,
    nb_setval(nelsp_pause, Next).

%!  uncounted(:Goal) is semidet.
%   For work that is kept for later searches, so that their budgets hardly depend on earlier ones.
uncounted(Goal) :-
    statistics(inferences, Before),
    nb_getval(nelsp_pause, Next),
    nb_setval(nelsp_pause, inf),
    once(Goal),
    statistics(inferences, After),
    (   Next == inf -> true ; Later is Next + After - Before, nb_setval(nelsp_pause, Later) ).

%!  tick is det.
%   Every loop that may be long must call this.
tick :-
    statistics(inferences, Now),
    nb_getval(nelsp_pause, Next),
    (   Now < Next -> true ; ask_python(["pause"], _), start_ticking ).
