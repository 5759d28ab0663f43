package dev.wavesmith.ir.upgrade;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rewrites what other releases of LLVM spell differently, so that passes know only the forms of LLVM 22. */
public final class Upgrades {
    private static final List<String> MEMORY_KEYWORDS = List.of(
            "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly");

    /** Keywords of LLVM 23 that only restrain optimizations. As strings, older releases read them too. */
    private static final List<String> NEWER_KEYWORDS = List.of("nooutline", "noipa", "flatten");

    private static final String UNIFORM_GROUPS = "uniform-work-group-size";

    private Upgrades() {}

    public static Attribute valueAttribute(Attribute attribute) {
        if (attribute.key().equals("dead_on_return") && !attribute.value().isEmpty()) {
            // Only so many bytes are dead, which the plain keyword would overstate.
            return Attribute.string(attribute.key() + "-bytes", attribute.value());
        }
        return attribute.key().equals("nocapture") && !attribute.quoted()
                ? Attribute.of("captures", "none")
                : attribute;
    }

    public static AttributeSet functionAttributes(AttributeSet set) {
        AttributeSet result = memoryKeywords(Denormals.replace(set));
        for (String keyword : NEWER_KEYWORDS) {
            result = result.has(keyword) ? result.without(keyword).with(Attribute.string(keyword, "")) : result;
        }
        // Since LLVM 23 the attribute has no value.
        return "".equals(result.value(UNIFORM_GROUPS))
                ? result.without(UNIFORM_GROUPS).with(Attribute.string(UNIFORM_GROUPS, "true"))
                : result;
    }

    private static AttributeSet memoryKeywords(AttributeSet set) {
        AttributeSet rest = set;
        for (String keyword : MEMORY_KEYWORDS) {
            rest = rest.without(keyword);
        }
        if (rest == set) {
            return set;
        }
        String access = set.memoryEffect().name().toLowerCase(Locale.ROOT).replace("_", "");
        StringJoiner places = new StringJoiner(", ").setEmptyValue(access);
        boolean both = set.has("inaccessiblemem_or_argmemonly");
        if (both || set.has("argmemonly")) {
            places.add("argmem: " + access);
        }
        if (both || set.has("inaccessiblememonly")) {
            places.add("inaccessiblemem: " + access);
        }
        return rest.with(Attribute.of("memory", access.equals("none") ? access : places.toString()));
    }

    /** The kind of record that a call of the function with this name stands for, if any. */
    public static DebugRecord.@Nullable Kind debugRecordKind(String name) {
        return switch (name) {
            case "llvm.dbg.value" -> DebugRecord.Kind.VALUE;
            case "llvm.dbg.declare", "llvm.dbg.addr" -> DebugRecord.Kind.DECLARE;
            case "llvm.dbg.assign" -> DebugRecord.Kind.ASSIGN;
            case "llvm.dbg.label" -> DebugRecord.Kind.LABEL;
            default -> null;
        };
    }

    /** Brings a module that has been read up to date. */
    public static void module(IrModule module) {
        IntrinsicUpgrades.run(module);
        for (MetadataNode flag : module.namedMetadata("llvm.module.flags")) {
            if (flag.operandCount() == 3 && flag.string(1).equals("amdgpu_code_object_version")) {
                flag.setOperand(1, new Metadata.Text("amdhsa_code_object_version"));
            }
        }
    }

    /** The kind of a metadata attachment, under the name that passes ask for. */
    public static String attachmentKind(String kind) {
        return kind.equals("atomic.ignore.denormal.mode") ? "amdgpu.ignore.denormal.mode" : kind;
    }

    /** LLVM 23's bytes are read as integers, so their casts to and from pointers become those of integers. */
    public static Opcode castOfBytes(Opcode cast, Type from, Type to) {
        if (cast != Opcode.BITCAST || from.scalar().isPointer() == to.scalar().isPointer()) {
            return cast;
        }
        return from.scalar().isPointer() ? Opcode.PTRTOINT : Opcode.INTTOPTR;
    }
}
