def components_of(position: tuple) -> list:
#@if split
    if len(position) == 1 and type(position[0]) is Split:
        return [part if isinstance(part, (tuple, list)) else (part,) for part in position[0]]
#@end
    return [position]


#@if by_value
def value(*position: object, player: int = 0, misere: bool = False) -> int:
    total = 0
    for part in components_of(position):
        total ^= formula_value($arguments)
    return total


#@end
#@if by_score
def score(*position: object, player: int = 0, misere: bool = False) -> int:
#@if by_sum
    parts = components_of(position)
#@else
    (part,) = components_of(position)
#@end
    return int(formula_score($arguments))


#@end
#@if wins | outcome
def result_of(position: tuple, player: int, misere: bool) -> int:
    """Above 0 for a win, and below it for a loss."""
#@if by_value
    return value(*position) or -1
#@end
#@if by_score
    return score(*position, player=player)
#@end
#@if by_losing | by_winning
#@if by_sum
    parts = components_of(position)
#@else
    (part,) = components_of(position)
#@end
#@end
#@if by_winning
    return 1 if formula_winning($arguments) else -1
#@end
#@if by_drawn
    return -1 if formula_losing($arguments) else 0 if formula_drawn($arguments) else 1
#@end
#@if by_losing & !by_drawn
    return -1 if formula_losing($arguments) else 1
#@end
#@end
#@if wins


def wins(*position: object, player: int = 0, misere: bool = False) -> bool:
    return result_of(position, player, misere) > 0
#@end
#@if outcome


def outcome(*position: object, player: int = 0, misere: bool = False) -> Outcome:
    result = result_of(position, player, misere)
    return WIN if result > 0 else LOSS if result < 0 else DRAW
#@end
