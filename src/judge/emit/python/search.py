def frozen(item: object) -> object:
    if isinstance(item, set):
        return frozenset(item)
    return tuple(map(frozen, item)) if isinstance(item, tuple) or type(item).__hash__ is None else item


def states_of(position: tuple) -> list:
    """The components of the position in a question. A state is the arguments of `moves`, or its one argument."""
#@if split
    parts = position[0] if len(position) == 1 and type(position[0]) is Split else [position]
#@else
    parts = [position]
#@end
    states = [part if type(part) is int else frozen(part) for part in parts]
#@if start
    states = [frozen(start(*state) if type(state) is tuple else start(state)) for state in states]
#@end
    return [state[0] if type(state) is tuple and len(state) == 1 and type(state[0]) is int else state for state in states]


def moves_from(state: object, player: int) -> object:
#@if partizan
    return (moves(*state, player=player) if type(state) is tuple else moves(state, player=player)) or ()
#@else
    return (moves(*state) if type(state) is tuple else moves(state)) or ()
#@end
#@if whole


has_moves = {}


def sum_of(states: list) -> tuple:
    """A sum as one position: without the components that are over, and in a fixed order."""
    for state in states:
        if state not in has_moves:
            has_moves[state] = any(True for player in (0, 1) for _ in moves_from(state, player))
    return tuple(sorted([state for state in states if has_moves[state]], key=hash))


def after_move(others: tuple, move: object) -> object:
#@if gain
    if type(move) is Gain:
        return move if move[1] is GAME_OVER else gain(move[0], after_move(others, move[1]))
#@end
#@if again
    if type(move) is Again:
        return again(after_move(others, move.position))
#@end
#@if endings
    if type(move) is Outcome:
        return move
#@end
    return sum_of(others + (frozen(move) if type(move) is Split else (frozen(move),)))


def options(states: tuple, player: int) -> object:
    for i, state in enumerate(states):
        if i == 0 or state != states[i - 1]:
            for move in moves_from(state, player):
                yield after_move(states[:i] + states[i + 1:], move)
#@else
#@if outcomes | scores | retrograde


options = moves_from
#@end
#@end
#@if values | outcomes | scores


class EndlessPlay(Exception):
    """Play has come back to a position."""


# Stands in a table while its position is being searched.
OPEN = object()


def run_search(search: object) -> None:
    """Runs a recursion on a stack of its own. A search is a generator, which yields the searches that it waits for."""
    stack = [search]
    while stack:
        inner = next(stack[-1], None)
        if inner is None:
            stack.pop()
        else:
            stack.append(inner)
#@end
#@if values


known_values = {}
#@if misere_nim
# The positions of value 0 that have a move, but none to the value 1. Without any, sums behave as in misere Nim.
unlike_nim = []
#@end


def search_value(state: object) -> object:
    """The Grundy value is the least number that is not the value of an option."""
    known_values[state] = OPEN
    seen = set()
    for move in moves_from(state, 0):
        total = 0
#@if split
        for part in move if type(move) is Split else (move,):
#@else
        for part in (move,):
#@end
            try:
                found = known_values.get(part)
            except TypeError:
                part = frozen(part)
                found = known_values.get(part)
            if found is None:
                yield search_value(part)
                found = known_values[part]
            elif found is OPEN:
                raise EndlessPlay
            total ^= found
        seen.add(total)
    least = 0
    while least in seen:
        least += 1
    known_values[state] = least
#@if misere_nim
    if least == 0 and seen and 1 not in seen:
        unlike_nim.append(state)
#@end


def value_of(states: list) -> int:
    total = 0
    for state in states:
        if state not in known_values:
            run_search(search_value(state))
        total ^= known_values[state]
    return total
#@end
#@if outcomes


# For normal and for misere play, and for each player to move.
known_outcomes = [[{}, {}], [{}, {}]]


def search_outcome(position: object, player: int, misere: bool) -> object:
    """Stops at the first winning move."""
    known_outcomes[misere][player][position] = OPEN
#@if partizan
    mover = 1 - player
#@else
    mover = player
#@end
#@if again
    opponent = mover
#@else
    known = known_outcomes[misere][mover]
#@end
    best = None
    for move in options(position, player):
#@if endings
        if type(move) is Outcome:
            best = DRAW if best is DRAW and move is LOSS else move
            if best is WIN:
                break
            continue
#@end
#@if again
        mover, move, wanted = (player, move.position, WIN) if type(move) is Again else (opponent, move, LOSS)
        known = known_outcomes[misere][mover]
#@end
        try:
            found = known.get(move)
        except TypeError:
            move = frozen(move)
            found = known.get(move)
        if found is None:
            yield search_outcome(move, mover, misere)
            found = known[move]
#@if again
        if found is wanted:
#@else
        if found is LOSS:
#@end
            best = WIN
            break
        if found is OPEN:
            raise EndlessPlay
#@if endings
        best = DRAW if DRAW in (best, found) else LOSS
#@else
        best = LOSS
#@end
    known_outcomes[misere][player][position] = best or (WIN if misere else LOSS)
#@end
#@if retrograde


# For normal and for misere play: the outcome of each position and player to move.
analysed = [{}, {}]


def analyse(root: tuple, misere: bool) -> None:
    """Retrograde analysis: lists all that play can reach, and works back from its ends. What is left is a draw."""
    known = analysed[misere]
    sources, undecided, nodes, decided = {root: []}, {}, [root], []
    for node in nodes:
        position, player = node
        result = WIN if misere else LOSS
        count = 0
        for move in options(position, player):
#@if partizan | again
            mover = 1 - player
#@else
            mover = player
#@end
#@if again
            if type(move) is Again:
                mover, move = player, move.position
#@end
            if type(move) is Outcome:
                found = move
            else:
                target = (move if type(move) is int else frozen(move), mover)
                found = seen_from(node, target, known[target]) if target in known else None
            result = WIN if found is WIN else LOSS
            if found is WIN:
                count = 0
                break
            count += found is not LOSS
            if found is None:
                if target not in sources:
                    sources[target] = []
                    nodes.append(target)
                sources[target].append(node)
        undecided[node] = count
        if count == 0:
            known[node] = result
            decided.append(node)
    for target in decided:
        for node in sources[target]:
            if node not in known:
                found = seen_from(node, target, known[target])
                undecided[node] -= 1
                if found is WIN or undecided[node] == 0:
                    known[node] = found
                    decided.append(node)
    for node in nodes:
        known.setdefault(node, DRAW)


def seen_from(node: tuple, target: tuple, result: Outcome) -> Outcome:
    """What the outcome of `target` means to the player who moves there from `node`."""
#@if again
    if node[1] == target[1]:
        return result
#@end
    return WIN if result is LOSS else LOSS if result is WIN else DRAW
#@end
#@if scores


# For each player to move.
known_scores = [{}, {}]


def search_score(position: object, player: int) -> object:
    known_scores[player][position] = OPEN
#@if partizan
    mover = 1 - player
#@else
    mover = player
#@end
#@if again
    opponent = mover
#@else
    known = known_scores[mover]
#@end
    best = None
    for move in options(position, player):
#@if gain
        points, move = move if type(move) is Gain else (0, move)
        if move is GAME_OVER:
            best = points if best is None or points > best else best
            continue
#@else
        points = 0
#@end
#@if again
        mover, move, sign = (player, move.position, 1) if type(move) is Again else (opponent, move, -1)
        known = known_scores[mover]
#@end
        try:
            found = known.get(move)
        except TypeError:
            move = frozen(move)
            found = known.get(move)
        if found is None:
            yield search_score(move, mover)
            found = known[move]
        elif found is OPEN:
            raise EndlessPlay
#@if again
        points += sign * found
#@else
        points -= found
#@end
        if best is None or points > best:
            best = points
    known_scores[player][position] = best or 0


def score_of(states: list, player: int) -> int:
#@if whole
    position = sum_of(states)
#@else
    position = states[0]
#@end
#@if !partizan
    player = 0
#@end
    if position not in known_scores[player]:
        run_search(search_score(position, player))
    return known_scores[player][position]
#@end
#@if asks_outcome
#@if fallback


endless_play = []
#@end


def outcome_of(states: list, player: int, misere: bool) -> Outcome:
#@if by_score
    lead = score_of(states, player)
    return WIN if lead > 0 else LOSS if lead < 0 else DRAW
#@end
#@if fallback
    if not endless_play:
        try:
            return outcome_by_recursion(states, player, misere)
        except EndlessPlay:
            endless_play.append(True)
#@end
#@if retrograde
#@if whole
    position = sum_of(states)
#@else
    position = states[0]
#@end
#@if partizan
    root = (position, player)
#@else
    root = (position, 0)
#@end
    if root not in analysed[misere]:
        analyse(root, misere)
    return analysed[misere][root]
#@end
#@if fallback


def outcome_by_recursion(states: list, player: int, misere: bool) -> Outcome:
#@end
#@if misere_nim
    if misere:
        total = value_of(states)
        if not unlike_nim:
            return LOSS if total == all(known_values[state] <= 1 for state in states) else WIN
#@end
#@if by_values & outcomes
    if not misere:
        return WIN if value_of(states) else LOSS
#@end
#@if by_values & !outcomes
    return WIN if value_of(states) else LOSS
#@end
#@if outcomes
#@if whole
    position = sum_of(states)
#@else
    position = states[0]
#@end
#@if !partizan
    player = 0
#@end
    if position not in known_outcomes[misere][player]:
        run_search(search_outcome(position, player, misere))
    return known_outcomes[misere][player][position]
#@end
#@end
#@if constants


def forget_answers() -> None:
#@if whole
    has_moves.clear()
#@end
#@if values
    known_values.clear()
#@end
#@if misere_nim
    unlike_nim.clear()
#@end
#@if outcomes
    known_outcomes[:] = [{}, {}], [{}, {}]
#@end
#@if retrograde
    analysed[:] = {}, {}
#@end
#@if fallback
    endless_play.clear()
#@end
#@if scores
    known_scores[:] = {}, {}
#@end
#@end
#@if wins


def wins(*position: object, player: int = 0, misere: bool = False) -> bool:
    return outcome_of(states_of(position), player, bool(misere)) is WIN
#@end
#@if outcome


def outcome(*position: object, player: int = 0, misere: bool = False) -> Outcome:
    return outcome_of(states_of(position), player, bool(misere))
#@end
#@if value


def value(*position: object, player: int = 0, misere: bool = False) -> int:
    return value_of(states_of(position))
#@end
#@if score


def score(*position: object, player: int = 0, misere: bool = False) -> int:
    return score_of(states_of(position), player)
#@end
#@if winning_moves


def winning_moves(*position: object, player: int = 0, misere: bool = False) -> list:
    states = states_of(position)
    return [
        move
        for i, state in enumerate(states)
        for move in moves_from(state, player)
        if is_winning(states[:i] + states[i + 1:], move, player, bool(misere))
    ]


def is_winning(others: list, move: object, player: int, misere: bool) -> bool:
    if type(move) is Outcome:
        return move is WIN
    mover = 1 - player
#@if again
    if type(move) is Again:
        mover, move = player, move.position
#@end
#@if split
    after = others + list(frozen(move) if type(move) is Split else [frozen(move)])
#@else
    after = others + [frozen(move)]
#@end
    return outcome_of(after, mover, misere) is (WIN if mover == player else LOSS)
#@end
