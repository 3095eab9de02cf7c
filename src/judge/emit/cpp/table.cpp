// What a table holds for a position: one of the first two, or KNOWN plus a number.
using Entry = unsigned long long;
constexpr Entry UNKNOWN = 0, OPEN = 1, KNOWN = 2;
//@if array

// The states that were met at the limits of the input have cells in an array. Any other goes to a hash table.
constexpr size_t ARRAY_SIZE = $cells;

inline size_t cell_of(const State& state) {
$cell_of
}
//@if tags

// The rest of a state has always followed from its cell. The cell keeps it as a tag, in case that is not so.
inline unsigned tag_of(const State& state) {
$tag_of
}
//@end
//@end
//@if whole

// Independent components in ascending order, searched as one position.
using Position = std::vector<State>;
//@if array

inline size_t cell_of(const Position&) { return ARRAY_SIZE; }
//@if tags
inline unsigned tag_of(const Position&) { return 0; }
//@end
//@end

inline size_t hash_of_key(const Position& parts) {
    size_t hash = 0;
    for (const State& part : parts) hash += hash_of(part);
    return hash;
}
//@else

using Position = State;
//@end

inline size_t hash_of_key(const State& state) { return hash_of(state); }

// Open addressing with linear probing.
template <class Key>
struct HashTable {
    std::vector<std::pair<Key, Entry>> slots;
    size_t count = 0;

    std::pair<Key, Entry>& slot_of(const Key& key) {
        const size_t mask = slots.size() - 1;
        size_t at = hash_of_key(key) & mask;
        while (slots[at].second != UNKNOWN && !(slots[at].first == key)) at = (at + 1) & mask;
        return slots[at];
    }
    [[gnu::noinline]] Entry get(const Key& key) { return count ? slot_of(key).second : UNKNOWN; }
    [[gnu::noinline]] void set(const Key& key, Entry entry) {
        if (3 * count >= 2 * slots.size()) {
            std::vector<std::pair<Key, Entry>> old(std::max<size_t>(16, 2 * slots.size()));
            old.swap(slots);
            for (auto& slot : old) {
                if (slot.second != UNKNOWN) slot_of(slot.first) = std::move(slot);
            }
        }
        auto& slot = slot_of(key);
        if (slot.second == UNKNOWN) {
            slot.first = key;
            ++count;
        }
        slot.second = entry;
    }
//@if constants
    void clear() { *this = HashTable(); }
//@end
};

//@if array
template <class Key, class Cell>
struct Table {
    // The system supplies the pages of zeros only when they are first used.
    Cell* cells = nullptr;
//@if tags
    std::vector<unsigned> tags;
//@end
    // For the keys with no cell, and the entries that are too large for theirs.
    HashTable<Key> others;
//@if constants
    // The cells to clear, unless they are so many that it is quicker to clear all.
    std::vector<unsigned> used;
//@end

    // The cell after the last stays empty, for the keys that have none.
    void allocate() {
        if (!cells) cells = static_cast<Cell*>(std::calloc(ARRAY_SIZE + 1, sizeof(Cell)));
//@if tags
        tags.resize(ARRAY_SIZE + 1);
//@end
    }
    // What the array alone knows, once it is allocated.
    [[gnu::always_inline]] Entry peek(const Key& key) const {
//@if tags
        const size_t at = cell_of(key);
        return at < ARRAY_SIZE && tags[at] == tag_of(key) ? cells[at] : UNKNOWN;
//@else
        return cells[cell_of(key)];
//@end
    }
    [[gnu::always_inline]] Entry get(const Key& key) {
        const Entry entry = cells ? peek(key) : UNKNOWN;
        return entry || !others.count ? entry : others.get(key);
    }
    [[gnu::always_inline]] void set(const Key& key, Entry entry) {
        const size_t at = cell_of(key);
        if (at == ARRAY_SIZE) return others.set(key, entry);
        if (!cells) allocate();
//@if tags
        if (cells[at] && tags[at] != tag_of(key)) return others.set(key, entry);
        tags[at] = tag_of(key);
//@end
//@if constants
        if (used.size() < ARRAY_SIZE / 64 && !cells[at]) used.push_back(static_cast<unsigned>(at));
//@end
        cells[at] = static_cast<Cell>(entry);
        if (cells[at] != entry) {
            cells[at] = UNKNOWN;
            others.set(key, entry);
        }
    }
//@if constants
    void clear() {
        if (cells && used.size() == ARRAY_SIZE / 64) std::fill_n(cells, ARRAY_SIZE, Cell(UNKNOWN));
        for (unsigned at : used) cells[at] = UNKNOWN;
        used.clear();
        others.clear();
    }
//@end
};
//@else
template <class Key, class Cell>
using Table = HashTable<Key>;
//@end
