package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.DllStorage;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Visibility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Reads the records of the module's own block: its target, and its globals without their bodies. */
final class GlobalReader {
    static final int VERSION = 1;
    static final int TRIPLE = 2;
    static final int DATA_LAYOUT = 3;
    static final int ASSEMBLY = 4;
    static final int SECTION = 5;
    static final int VARIABLE = 7;
    static final int FUNCTION = 8;
    static final int COLLECTOR = 11;
    static final int COMDAT = 12;
    static final int SYMBOL_TABLE_OFFSET = 13;
    static final int ALIAS = 14;
    static final int SOURCE_FILE = 16;
    static final int HASH = 17;

    /** The version that LLVM has written since release 5, with names in a string table. */
    static final int SUPPORTED_VERSION = 2;

    static final Map<Long, Linkage> LINKAGES = Map.ofEntries(
            Map.entry(0L, Linkage.EXTERNAL),
            Map.entry(2L, Linkage.APPENDING),
            Map.entry(3L, Linkage.INTERNAL),
            Map.entry(7L, Linkage.EXTERN_WEAK),
            Map.entry(8L, Linkage.COMMON),
            Map.entry(9L, Linkage.PRIVATE),
            Map.entry(12L, Linkage.AVAILABLE_EXTERNALLY),
            Map.entry(16L, Linkage.WEAK),
            Map.entry(17L, Linkage.WEAK_ODR),
            Map.entry(18L, Linkage.LINKONCE),
            Map.entry(19L, Linkage.LINKONCE_ODR));
    static final List<String> COMDAT_KINDS =
            List.of("any", "any", "exactmatch", "largest", "nodeduplicate", "samesize");
    static final List<String> THREAD_LOCAL_MODELS = List.of("", "localdynamic", "initialexec", "localexec");
    static final List<GlobalValue.UnnamedAddress> UNNAMED_ADDRESSES = List.of(
            GlobalValue.UnnamedAddress.NONE, GlobalValue.UnnamedAddress.GLOBAL, GlobalValue.UnnamedAddress.LOCAL);

    private final Tables tables;
    private final IrModule module;
    private final String names;
    private final boolean targetIsFixed;
    private final List<String> sections = new ArrayList<>(List.of(""));
    private final List<String> comdats = new ArrayList<>(List.of(""));
    private final List<Runnable> initializers = new ArrayList<>();
    private final Deque<Function> definitions = new ArrayDeque<>();
    private DataLayout ownLayout = DataLayout.parse("");

    /** With {@code targetIsFixed}, the module keeps its triple and layout whatever the file says. */
    GlobalReader(Tables tables, String names, boolean targetIsFixed) {
        this.tables = tables;
        this.module = tables.module();
        this.names = names;
        this.targetIsFixed = targetIsFixed;
    }

    /** Where the file's allocas are unless they say otherwise. */
    int allocaAddressSpace() {
        return ownLayout.allocaAddressSpace();
    }

    /** The function that the next body belongs to. */
    Function nextDefinition() {
        require(!definitions.isEmpty(), "a body belongs to no function");
        return definitions.remove();
    }

    /** Gives variables and aliases their values, once the constants have been read. */
    void finish() {
        if (!definitions.isEmpty()) {
            throw new BitcodeException("the body of " + definitions.element() + " is missing");
        }
        initializers.forEach(Runnable::run);
    }

    void read(RecordFields fields) {
        switch (fields.code) {
            case VERSION -> {
                long version = fields.next();
                if (version != SUPPORTED_VERSION) {
                    throw BitcodeException.unknown("module version", version);
                }
            }
            case TRIPLE, DATA_LAYOUT -> target(fields);
            case ASSEMBLY -> module.setInlineAsm(fields.text());
            case SOURCE_FILE -> module.setSourceFileName(fields.text());
            case SECTION -> sections.add(fields.text());
            case COMDAT -> {
                comdats.add(name(fields));
                module.comdats()
                        .put(comdats.getLast(), BitcodeException.select(COMDAT_KINDS, fields.next(), "comdat kind"));
            }
            case VARIABLE -> tables.values().add(variable(name(fields), fields));
            case FUNCTION -> tables.values().add(function(name(fields), fields));
            case ALIAS -> tables.values().add(alias(name(fields), fields));
            case COLLECTOR, SYMBOL_TABLE_OFFSET, HASH -> {}
            default -> throw BitcodeException.unknown("module record", fields.code);
        }
    }

    private void target(RecordFields fields) {
        if (fields.code == DATA_LAYOUT) {
            try {
                ownLayout = DataLayout.parse(fields.text());
            } catch (IllegalArgumentException malformed) {
                throw new BitcodeException(String.valueOf(malformed.getMessage()));
            }
        }
        if (!targetIsFixed && fields.code == DATA_LAYOUT) {
            module.setDataLayout(ownLayout);
        } else if (!targetIsFixed) {
            module.setTriple(new Triple(fields.text()));
        }
    }

    private String name(RecordFields fields) {
        int offset = fields.nextInt();
        int length = fields.nextInt();
        require(
                offset >= 0 && length >= 0 && length <= names.length() - offset,
                "a name lies outside the string table");
        return names.substring(offset, offset + length);
    }

    private GlobalValue variable(String name, RecordFields fields) {
        Type type = tables.types().get(fields.next());
        int packed = fields.nextInt();
        GlobalVariable variable = module.addVariable(name, type, RecordFields.addressSpace(packed >>> 2));
        variable.setConstant((packed & 1) != 0);
        long initializer = fields.next();
        if (initializer != 0) {
            initializers.add(() -> variable.setInitializer(tables.values().constant(initializer - 1)));
        }
        linkage(variable, fields);
        placement(variable, fields);
        long threadLocal = fields.optional();
        variable.setThreadLocalModel(
                threadLocal == 0
                        ? null
                        : BitcodeException.select(THREAD_LOCAL_MODELS, threadLocal - 1, "thread-local model"));
        unnamedAddress(variable, fields);
        variable.setExternallyInitialized(fields.optional() != 0);
        storageClass(variable, fields);
        variable.setComdat(BitcodeException.select(comdats, fields.optional(), "comdat"));
        variable.setAttributeList(tables.attributes().get(fields.optional()));
        variable.setDsoLocal(fields.optional() != 0);
        return variable;
    }

    private GlobalValue function(String name, RecordFields record) {
        // The address space comes late in the record, but is needed first.
        RecordFields ahead = record.copy();
        ahead.skip(15);
        boolean dsoLocal = ahead.optional() != 0;
        Function function = module.addFunction(
                name, tables.types().function(record.next()), RecordFields.addressSpace(ahead.optional()));
        function.setDsoLocal(dsoLocal);
        long convention = record.next();
        boolean isDefined = record.next() == 0;
        if (isDefined) {
            definitions.add(function);
        }
        // A declaration may have a CPU's convention, since a call would have to name it again.
        if (isDefined || Arrays.stream(CallingConvention.values()).anyMatch(known -> known.code() == convention)) {
            function.setCallingConvention(Operators.callingConvention(convention));
        }
        linkage(function, record);
        function.setAttributeList(tables.attributes().get(record.next()));
        placement(function, record);
        record.skip(1);
        unnamedAddress(function, record);
        record.skip(1);
        storageClass(function, record);
        function.setComdat(BitcodeException.select(comdats, record.optional(), "comdat"));
        return function;
    }

    private GlobalValue alias(String name, RecordFields fields) {
        Type type = tables.types().get(fields.next());
        GlobalAlias alias = module.addAlias(
                name, type, module.constants().poison(tables.types().pointer(fields.next())));
        long aliasee = fields.next();
        initializers.add(() -> {
            require(tables.values().constant(aliasee).type().isPointer(), "an alias names no pointer");
            alias.setAliasee(tables.values().constant(aliasee));
        });
        linkage(alias, fields);
        visibility(alias, fields);
        storageClass(alias, fields);
        fields.skip(1);
        unnamedAddress(alias, fields);
        alias.setDsoLocal(fields.optional() != 0);
        return alias;
    }

    private static void linkage(GlobalValue global, RecordFields fields) {
        long code = fields.next();
        Linkage linkage = LINKAGES.get(code);
        if (linkage == null) {
            throw BitcodeException.unknown("linkage", code);
        }
        global.setLinkage(linkage);
    }

    private void placement(GlobalValue global, RecordFields fields) {
        global.setAlignment(RecordFields.alignment(fields.next()));
        global.setSection(BitcodeException.select(sections, fields.next(), "section"));
        visibility(global, fields);
    }

    private static void visibility(GlobalValue global, RecordFields fields) {
        global.setVisibility(BitcodeException.select(List.of(Visibility.values()), fields.optional(), "visibility"));
    }

    private static void storageClass(GlobalValue global, RecordFields fields) {
        global.setStorageClass(
                BitcodeException.select(List.of(DllStorage.values()), fields.optional(), "storage class"));
    }

    private static void unnamedAddress(GlobalValue global, RecordFields fields) {
        global.setUnnamedAddress(
                BitcodeException.select(UNNAMED_ADDRESSES, fields.optional(), "kind of unnamed address"));
    }
}
