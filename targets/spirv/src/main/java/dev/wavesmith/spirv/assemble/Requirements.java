package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.Section;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.Requirement;
import dev.wavesmith.spirv.grammar.Version;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The version, capabilities and extensions that a module needs, gathered from the grammar as it is built. */
public final class Requirements {
    private static final int OPS = Op.values().length;
    private static final Version DEFAULT_VERSION = Version.V1_4;

    private final Set<Capability> capabilities = new LinkedHashSet<>();
    private final Set<String> extensions = new LinkedHashSet<>();

    /** Whether what each instruction needs has been noted. */
    private final boolean[] usedOps = new boolean[OPS];

    private final boolean isVersionFixed;
    private Version version;

    Requirements(@Nullable Version fixed) {
        isVersionFixed = fixed != null;
        version = fixed == null ? DEFAULT_VERSION : fixed;
    }

    public Version version() {
        return version;
    }

    /** Whether the version has an enumerant; for hints and shortcuts that a module can do without. */
    public boolean allows(Enumerant enumerant) {
        return version.isAtLeast(enumerant.requirement().version());
    }

    /** Notes what an enumerant needs, and returns its value. */
    public int use(Enumerant enumerant) {
        Requirement requirement = enumerant.requirement();
        if (!version.isAtLeast(requirement.version())) {
            require(requirement.version(), (enumerant instanceof Op ? "Op" : "") + enumerant.spelling());
        }
        List<Capability> anyOf = requirement.anyOf();
        for (int index = 0; index < anyOf.size(); index++) {
            if (capabilities.contains(anyOf.get(index))) {
                return enumerant.value();
            }
        }
        if (!anyOf.isEmpty()) {
            require(anyOf.getFirst());
        }
        return enumerant.value();
    }

    /** The same, but faster for all the instructions after the first of their kind. */
    @SuppressWarnings("EnumOrdinal") // It indexes a table of all instructions.
    public int use(Op op) {
        if (!usedOps[op.ordinal()]) {
            use((Enumerant) op);
            usedOps[op.ordinal()] = true;
        }
        return op.value();
    }

    public void require(Capability capability) {
        if (capabilities.add(capability)) {
            use(capability);
            String extension = capability.extension();
            if (extension != null) {
                requireExtension(extension);
            }
        }
    }

    public void require(Version needed, String what) {
        if (version.isAtLeast(needed)) {
            return;
        }
        if (isVersionFixed) {
            throw new Unsupported(what + " needs SPIR-V " + needed + ", but the target is version " + version);
        }
        version = needed;
    }

    public void requireExtension(String name) {
        extensions.add(name);
    }

    void write(Section out) {
        for (Capability capability : capabilities) {
            out.add(Op.DeclareCapability).word(capability.value());
        }
        for (String extension : extensions) {
            out.add(Op.Extension).string(extension);
        }
    }
}
