//! The memory behind the transposition table.

use zerocopy::FromBytes;

use super::{
    cache::Cache,
    table::{Bucket, Table},
};

const BUCKET_BYTES: usize = size_of::<Bucket>();

/// Owns a table that starts small, which keeps easy solves in the cache, and doubles on request.
pub(crate) struct TableMemory {
    memory: Memory,
    buckets: usize,
    most_buckets: usize,
    generation: u8,
    /// One for each thread.
    caches: Vec<Cache>,
}

impl TableMemory {
    const FIRST_BUCKETS: usize = 1 << 12;

    const CACHE_BYTES: usize = 512 << 10;
    /// Most nodes are stored in a cache or not at all, so the table needs far fewer slots than nodes.
    const NODES_PER_BUCKET: u64 = 64;

    /// Reserves less than `bytes`, and less again if the system refuses.
    pub(crate) fn new(bytes: usize, threads: usize) -> Self {
        // A sixteenth is left for the caches and the rest of the program.
        let cache_bytes = (bytes / 32 / threads).min(Self::CACHE_BYTES);
        let mut most_buckets =
            ((bytes - bytes / 16) / BUCKET_BYTES).clamp(1, u32::MAX as usize / 2);
        let memory = loop {
            // One more bucket leaves room to start at a cache line.
            if let Some(memory) = zeroed((most_buckets + 1) * BUCKET_BYTES) {
                break memory;
            }
            most_buckets /= 2;
            assert!(most_buckets > 0, "out of memory");
        };
        let doublings = (most_buckets / Self::FIRST_BUCKETS).max(1).ilog2();
        let buckets = most_buckets >> doublings;
        Self {
            memory,
            buckets,
            most_buckets: buckets << doublings,
            generation: 0,
            caches: (0..threads).map(|_| Cache::new(cache_bytes)).collect(),
        }
    }

    /// The table, and a cache for each thread.
    pub(super) fn parts(&mut self) -> (Table<'_>, &mut [Cache]) {
        let start = self.memory.as_ptr().addr().wrapping_neg() % BUCKET_BYTES;
        let bytes = &mut self.memory[start..][..self.buckets * BUCKET_BYTES];
        let table = Table {
            buckets: <[Bucket]>::mut_from_bytes(bytes).expect("whole buckets, aligned"),
            generation: self.generation,
        };
        (table, &mut self.caches)
    }

    /// Grows to suit a solve of `nodes`, keeping every entry. Returns when to ask again.
    pub(super) fn grow_for(&mut self, nodes: u64) -> u64 {
        while self.buckets < self.most_buckets {
            let suits_up_to = Self::NODES_PER_BUCKET * self.buckets as u64;
            if nodes < suits_up_to {
                return suits_up_to;
            }
            self.buckets *= 2;
            self.parts().0.rehash();
        }
        u64::MAX
    }

    /// Takes all of its memory now.
    pub(crate) fn grow_fully(&mut self) {
        self.grow_for(u64::MAX);
    }

    /// Makes all present entries the first to be replaced. They stay true.
    pub(crate) fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }
}

#[cfg(any(unix, windows))]
type Memory = memmap2::MmapMut;

/// Pages cost nothing until they are first touched.
#[cfg(any(unix, windows))]
fn zeroed(bytes: usize) -> Option<Memory> {
    let memory = Memory::map_anon(bytes).ok()?;
    // With small pages, nearly every look-up would also miss the address translation cache.
    #[cfg(target_os = "linux")]
    let _only_a_hint = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}

#[cfg(not(any(unix, windows)))]
type Memory = Vec<u8>;

#[cfg(not(any(unix, windows)))]
fn zeroed(bytes: usize) -> Option<Memory> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes).ok()?;
    memory.resize(bytes, 0);
    Some(memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Bounds, Key};

    #[test]
    fn bounds_of_one_position_add_up() {
        let mut store = TableMemory::new(1 << 10, 1);
        let (table, key) = (store.parts().0, Key::new(1, 2));
        table.put(key, Bounds::proved(-3, -4), 1);
        table.put(key, Bounds::proved(5, 6), 1);
        assert_eq!(table.get(key), Bounds::new(-3, 5));
        assert_eq!(table.get(Key::new(2, 1)), Bounds::UNKNOWN);
    }

    #[test]
    fn the_cheapest_entry_makes_room() {
        let mut store = TableMemory::new(0, 1);
        let table = store.parts().0;
        for (number, nodes) in [(1, 900), (2, 5), (3, 70), (4, 8000), (5, 1)] {
            table.put(Key::new(number, 0), Bounds::exactly(0), nodes);
        }
        let is_kept = |number| table.get(Key::new(number, 0)) != Bounds::UNKNOWN;
        assert_eq!(
            [1, 2, 3, 4, 5].map(is_kept),
            [true, false, true, true, true]
        );
    }

    #[test]
    fn growth_keeps_entries_and_stops_at_the_cap() {
        let mut store = TableMemory::new(3_000_000, 1);
        let entries = (1..100).map(|n| (Key::new(n as u64, 7), Bounds::exactly(n)));
        (entries.clone()).for_each(|(key, bounds)| store.parts().0.put(key, bounds, 1));
        assert_eq!(store.grow_for(1 << 40), u64::MAX);
        assert!((2_800_000..3_000_000).contains(&size_of_val(store.parts().0.buckets)));
        entries.for_each(|(key, bounds)| assert_eq!(store.parts().0.get(key), bounds));
    }
}
