#@if by_position
def position_load(piles: list) -> None:
    global kept_position
$settings
    kept_position = Position(piles)


def position_set(place: int, pile: int) -> None:
    kept_position.set(place, pile)


def position_is_lost() -> bool:
    return kept_position.is_losing()


#@end
def components_of(position: tuple) -> object:
#@if split
    if len(position) == 1 and type(position[0]) is Split:
        return (part if isinstance(part, (tuple, list)) else (part,) for part in position[0])
#@end
    return [position]


#@if has_values
def component_value($signature) -> int:
$settings
    return formula_value($numbers)


def value(*position: object, player: int = 0, misere: bool = False) -> int:
    total = 0
    for part in components_of(position):
        total ^= component_value(*part)
    return total
#@if wins | outcome


def wins(*position: object, player: int = 0, misere: bool = False) -> bool:
    return value(*position) != 0
#@end
#@else
def component_is_lost($signature) -> bool:
$settings
    return losing($numbers)


def wins(*position: object, player: int = 0, misere: bool = False) -> bool:
    (part,) = components_of(position)
    return not component_is_lost(*part)
#@end
#@if outcome


def outcome(*position: object, player: int = 0, misere: bool = False) -> Outcome:
    return WIN if wins(*position) else LOSS
#@end
