# The places of the list that have changed since the last question, unless all of it has.
changed_places = []
is_up_to_date = False
#@if sum
part_values = []
nim_sum = 0
#@end


def changed_place(place):
    changed_places.append(place)
    return place


def all_changed():
    global is_up_to_date
    is_up_to_date = False


#@if sum
def running_nim_sum(parts):
    """The value of the sum of `parts`, from those that have changed."""
    global is_up_to_date, nim_sum
    if is_up_to_date:
        for place in changed_places:
            nim_sum ^= part_values[place]
            part_values[place] = value(split(parts[place]))
            nim_sum ^= part_values[place]
    else:
        part_values.clear()
        nim_sum = 0
        for part in parts:
            part_values.append(value(split(part)))
            nim_sum ^= part_values[-1]
    changed_places.clear()
    is_up_to_date = True
    return nim_sum
#@else
def is_lost_now(piles):
    global is_up_to_date
    if is_up_to_date:
        for place in changed_places:
            position_set(place % len(piles), piles[place])
    else:
        position_load(piles)
    changed_places.clear()
    is_up_to_date = True
    return position_is_lost()


def position_load($list):
#@if asks
    $question
#@else
    pass
#@end


def position_set(place, pile):
    pass


def position_is_lost():
    return is_up_to_date
#@end
