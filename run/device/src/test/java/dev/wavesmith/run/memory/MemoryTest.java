package dev.wavesmith.run.memory;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.wavesmith.run.fault.Fault;
import org.junit.jupiter.api.Test;

class MemoryTest {
    @Test
    void accessesOutsideAnAllocationSayWhereTheyWent() {
        DeviceMemory memory = new DeviceMemory();
        long base = memory.allocate("argument 1", new ByteStorage(8));
        memory.store(base + 4, 4, 7);
        assertEquals(7L << 32, memory.load(base, 8));
        assertEquals(
                "out of bounds: store of 4 bytes at offset 6 of argument 1, which has 8 bytes",
                assertThrows(Fault.class, () -> memory.store(base + 6, 4, 0)).getMessage());
        assertEquals(
                "out of bounds: load of 1 byte at 0x0, where nothing is allocated",
                assertThrows(Fault.class, () -> memory.load(0, 1)).getMessage());
    }

    @Test
    void unsizedStorageIsFilledOnFirstTouchAndRemembersStores() {
        FirstTouchStorage storage = new FirstTouchStorage(word -> (int) word);
        assertEquals(0x0000_0000_FFFF_FFFFL, storage.load(-4, 8));
        assertFalse(storage.wasStored());
        storage.store(255, 2, 0xABCD);
        assertEquals(0xABCD_00L, storage.load(254, 3));
        assertArrayEquals(new long[] {255, 256}, storage.storedOffsets());
    }

    @Test
    void aStoreIsNotLostToAnotherThreadsUpdate() throws InterruptedException {
        ByteStorage lock = new ByteStorage(4);
        lock.store(0, 4, 1);
        Thread unlocker = Thread.ofPlatform().unstarted(() -> lock.store(0, 4, 0));
        // A failed attempt to take the lock writes back what it has read.
        lock.update(0, 4, held -> {
            unlocker.start();
            while (unlocker.isAlive() && unlocker.getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
            return held;
        });
        unlocker.join();
        assertEquals(0, lock.load(0, 4));
    }
}
