package dev.wavesmith.spirv.grammar;

/** The bits that say how an atomic or a barrier orders which memory. */
public enum MemorySemantics implements Enumerant {
    Relaxed(0x0),
    Acquire(0x2),
    Release(0x4),
    AcquireRelease(0x8),
    SequentiallyConsistent(0x10),
    WorkgroupMemory(0x100),
    CrossWorkgroupMemory(0x200),
    ImageMemory(0x800);

    private final Row row;

    MemorySemantics(int value) {
        row = new Row(value, Requirement.NONE);
    }

    @Override
    public Row row() {
        return row;
    }
}
