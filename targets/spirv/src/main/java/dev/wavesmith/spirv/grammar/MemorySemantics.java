package dev.wavesmith.spirv.grammar;

/** The bits that say how an atomic or a barrier orders which memory. */
public enum MemorySemantics implements Enumerant {
    Relaxed(0x0),
    Acquire(0x2),
    Release(0x4),
    AcquireRelease(0x8),
    SequentiallyConsistent(0x10),
    UniformMemory(0x40, Requirement.needs(Capability.Shader)),
    WorkgroupMemory(0x100),
    CrossWorkgroupMemory(0x200),
    ImageMemory(0x800),
    MakeAvailable(0x2000, Requirement.since(Version.V1_5, Capability.VulkanMemoryModel)),
    MakeVisible(0x4000, Requirement.since(Version.V1_5, Capability.VulkanMemoryModel));

    private final EnumerantRow row;

    MemorySemantics(int value) {
        this(value, Requirement.NONE);
    }

    MemorySemantics(int value, Requirement requirement) {
        row = new EnumerantRow(value, requirement);
    }

    @Override
    public EnumerantRow row() {
        return row;
    }
}
