package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Writes a module with opaque pointers as the bitcode of LLVM 22. */
public final class BitcodeWriter {
    private static final int EPOCH = 2;

    /** The one kind of record in a block of texts. */
    private static final int TEXT = 1;

    /** The bit of a variable that says that its record holds the type of its value. */
    private static final int HAS_VALUE_TYPE = 2;

    private final BitstreamWriter out = new BitstreamWriter();
    private final IrModule module;
    private final Numbering numbering;
    private final StringBuilder names = new StringBuilder();
    private final RecordNumbers<String> sections = new RecordNumbers<>(List.of(""));
    private final RecordNumbers<String> comdats = new RecordNumbers<>(List.of(""));

    private BitcodeWriter(IrModule module) {
        this.module = module;
        numbering = new Numbering(module);
    }

    public static byte[] write(IrModule module) {
        return new BitcodeWriter(module).file();
    }

    /** Reads one of the reader's tables backwards. */
    static <K, V> K codeOf(Map<K, V> table, V meaning) {
        return table.entrySet().stream()
                .filter(entry -> entry.getValue().equals(meaning))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    private byte[] file() {
        out.fixed(BitcodeReader.MAGIC, Integer.SIZE);
        out.enter(Bitstream.IDENTIFICATION);
        out.addText("Wavesmith").emit(BitcodeReader.PRODUCER);
        out.add(0).emit(EPOCH);
        out.leave();
        writeModule();
        out.enter(Bitstream.STRING_TABLE);
        out.emit(TEXT, names.toString().getBytes(StandardCharsets.ISO_8859_1));
        out.leave();
        return out.toBytes();
    }

    private void writeModule() {
        out.enter(Bitstream.MODULE);
        out.add(GlobalReader.SUPPORTED_VERSION).emit(GlobalReader.VERSION);
        out.addText(module.triple().text()).emit(GlobalReader.TRIPLE);
        out.addText(module.dataLayout().toString()).emit(GlobalReader.DATA_LAYOUT);
        out.addText(module.inlineAsm()).emit(GlobalReader.ASSEMBLY);
        out.addText(module.sourceFileName()).emit(GlobalReader.SOURCE_FILE);
        ConstantRecords constants = new ConstantRecords(out, numbering);
        constants.writeTypes();
        new AttributeRecords(out, numbering).write();
        numbering.globals.forEach(this::writeSectionAndComdat);
        module.variables().forEach(this::writeVariable);
        module.functions().forEach(this::writeFunction);
        module.aliases().forEach(this::writeAlias);
        constants.writeConstants();
        new MetadataRecords(out, numbering).write(module);
        writeTexts(Bitstream.BUNDLE_TAGS, numbering.bundleTags.all());
        writeTexts(Bitstream.SYNC_SCOPES, numbering.syncScopes.all());
        module.definitions().forEach(function -> new BodyRecords(out, numbering, function).write());
        out.leave();
    }

    private void writeSectionAndComdat(GlobalValue global) {
        if (!sections.has(global.section())) {
            sections.add(global.section());
            out.addText(global.section()).emit(GlobalReader.SECTION);
        }
        if (!comdats.has(global.comdat())) {
            comdats.add(global.comdat());
            String kind = module.comdats().getOrDefault(global.comdat(), "any");
            name(global.comdat())
                    .add(Math.max(GlobalReader.COMDAT_KINDS.lastIndexOf(kind), 1))
                    .emit(GlobalReader.COMDAT);
        }
    }

    private void writeVariable(GlobalVariable variable) {
        Constant initializer = variable.initializer();
        String model = variable.threadLocalModel();
        start(variable).add((long) variable.addressSpace() << 2 | HAS_VALUE_TYPE | (variable.isConstant() ? 1 : 0));
        out.add(initializer == null ? 0 : numbering.values.of(initializer) + 1).add(linkage(variable));
        placement(variable).add(model == null ? 0 : GlobalReader.THREAD_LOCAL_MODELS.indexOf(model) + 1);
        out.add(unnamedAddress(variable))
                .add(variable.isExternallyInitialized())
                .add(variable.storageClass().ordinal());
        out.add(comdats.of(variable.comdat())).add(numbering.attributeLists.of(variable.attributeList()));
        out.add(variable.isDsoLocal()).emit(GlobalReader.VARIABLE);
    }

    /** The zeros stand for a collector, a prologue, a prefix and a personality. */
    private void writeFunction(Function function) {
        start(function).add(function.callingConvention().code()).add(function.isDeclaration());
        out.add(linkage(function)).add(numbering.attributeLists.of(function.attributeList()));
        placement(function)
                .add(0)
                .add(unnamedAddress(function))
                .add(0)
                .add(function.storageClass().ordinal());
        out.add(comdats.of(function.comdat())).add(0).add(0);
        out.add(function.isDsoLocal()).add(function.addressSpace()).emit(GlobalReader.FUNCTION);
    }

    private void writeAlias(GlobalAlias alias) {
        start(alias).add(alias.addressSpace()).add(numbering.values.of(alias.aliasee()));
        out.add(linkage(alias))
                .add(alias.visibility().ordinal())
                .add(alias.storageClass().ordinal())
                .add(0);
        out.add(unnamedAddress(alias)).add(alias.isDsoLocal()).emit(GlobalReader.ALIAS);
    }

    private BitstreamWriter start(GlobalValue global) {
        return name(global.name()).add(numbering.types.of(global.valueType()));
    }

    private BitstreamWriter name(String name) {
        out.add(names.length()).add(name.length());
        names.append(name);
        return out;
    }

    private BitstreamWriter placement(GlobalValue global) {
        return out.addAlignment(global.alignment())
                .add(sections.of(global.section()))
                .add(global.visibility().ordinal());
    }

    private static long linkage(GlobalValue global) {
        return codeOf(GlobalReader.LINKAGES, global.linkage());
    }

    private static int unnamedAddress(GlobalValue global) {
        return GlobalReader.UNNAMED_ADDRESSES.indexOf(global.unnamedAddress());
    }

    private void writeTexts(int blockId, List<String> texts) {
        if (!texts.isEmpty()) {
            out.enter(blockId);
            texts.forEach(text -> out.addText(text).emit(TEXT));
            out.leave();
        }
    }
}
