package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.ReservedNames;
import dev.wavesmith.amdgpu.compiler.lower.ApplyLibrarySettings;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.codegen.data.ConstantImage;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a module's variables and aliases into parts of a {@link Program}, and finds what it leaves undefined. */
final class Globals {
    private final IrModule module;
    private final DataLayout layout;
    private final SymbolNames names;
    private final LdsLayout lds;
    private final boolean isLinked;
    private final Set<String> definedByAssembly;
    private final Map<String, Program.Declaration> external = new LinkedHashMap<>();
    private final Map<String, OutputSection> namedSections = new HashMap<>();
    private long storedBytes;

    /** With {@code isLinked}, references that no loader can resolve are errors. */
    Globals(IrModule module, SymbolNames names, LdsLayout lds, boolean isLinked, Set<String> definedByAssembly) {
        this.definedByAssembly = definedByAssembly;
        this.module = module;
        this.layout = module.dataLayout();
        this.names = names;
        this.lds = lds;
        this.isLinked = isLinked;
    }

    /** The variables that take room in the file.  */
    List<Program.Variable> variables() {
        List<Program.Variable> variables = new ArrayList<>();
        for (GlobalVariable variable : module.variables()) {
            Constant initializer = variable.initializer();
            if (initializer == null || !SymbolNames.isDefined(variable) || LdsLayout.isOnChip(variable)) {
                continue;
            }
            if (!ReservedNames.isMessage(variable)) {
                variables.add(define(variable, initializer));
            }
        }
        return variables;
    }

    private Program.Variable define(GlobalVariable variable, Constant initializer) {
        long size = layout.allocationSize(variable.valueType());
        long alignment = Math.max(layout.alignment(variable), 1);
        boolean isReadOnly = variable.isConstant() && !variable.isExternallyInitialized();
        boolean isBlank = Initializers.isBlank(initializer)
                && !isReadOnly
                && variable.section().isEmpty();
        if (alignment > Limits.STORED_ALIGNMENT) {
            throw variable.error("an object file allows alignments of at most " + Limits.STORED_ALIGNMENT + " bytes");
        }
        storedBytes += isBlank ? 0 : size;
        if (storedBytes > Limits.STORED_BYTES.value()) {
            throw variable.error("with '" + variable.name() + "', the data in the object file would take "
                    + Limits.STORED_BYTES.exceeded("bytes"));
        }
        SectionData data = new Initializers(variable, names, lds).toData(initializer);
        noteReferences(variable, data);
        OutputSection section = isBlank ? OutputSection.ZEROS : OutputSection.DATA;
        if (isReadOnly) {
            section = data.fixups().isEmpty() ? OutputSection.CONSTANTS : OutputSection.RELOCATED_CONSTANTS;
        }
        return new Program.Variable(names.declare(variable), place(variable, section), alignment, data, size);
    }

    /** A section has one set of flags, so the variables that name it must agree on them. */
    private OutputSection place(GlobalVariable variable, OutputSection usual) {
        OutputSection section = usual.orNamedBy(variable);
        OutputSection first = namedSections.putIfAbsent(section.name(), section);
        if (first != null && section.has(Elf.SHF_WRITE) && !first.has(Elf.SHF_WRITE)) {
            throw variable.error("'" + variable.name() + "' must be writable, but section '" + section.name()
                    + "' already holds constants");
        }
        return first == null ? section : first;
    }

    List<Program.Alias> aliases() {
        List<Program.Alias> aliases = new ArrayList<>();
        for (GlobalAlias alias : module.aliases()) {
            if (Initializers.isOnChip(alias)) {
                continue;
            }
            ConstantImage.Location place = new Initializers(alias, names, lds).evaluate(alias.aliasee());
            GlobalValue base = place.base();
            if (base == null || !SymbolNames.isDefined(base)) {
                throw alias.error("the alias '" + alias.name() + "' must name a place in a definition");
            }
            long size = alias.valueType().isSized() ? layout.allocationSize(alias.valueType()) : 0;
            aliases.add(new Program.Alias(names.declare(alias), names.of(base.name()), place.offset(), size));
        }
        return aliases;
    }

    /** The undefined symbols in all the references noted so far. */
    List<Program.Declaration> external() {
        return List.copyOf(external.values());
    }

    void noteReferences(GlobalValue user, SectionData data) {
        for (SectionData.Fixup fixup : data.fixups()) {
            GlobalValue used = names.global(fixup.symbol());
            if (used != null && !SymbolNames.isDefined(used)) {
                external.putIfAbsent(fixup.symbol(), names.declare(used));
            }
            if (isLinked) {
                requireLoadable(
                        user,
                        fixup,
                        (used == null || !SymbolNames.isDefined(used)) && !definedByAssembly.contains(fixup.symbol()));
            }
        }
    }

    /** A loader fills in 64-bit addresses, and the host can define a variable for it, but not a function. */
    private void requireLoadable(GlobalValue user, SectionData.Fixup fixup, boolean isUndefined) {
        String use = "'" + user.name() + "' uses '" + fixup.symbol() + "'";
        boolean isAddress = fixup.type().usesGot() || fixup.type() == RelocationKind.ABS64;
        boolean isFunction =
                names.global(fixup.symbol()) instanceof Function function && function.linkage() != Linkage.EXTERN_WEAK;
        if (isUndefined && (isFunction || !isAddress)) {
            throw user.error(use + ", which is not defined; a code object must be complete");
        }
        if (isUndefined && fixup.symbol().startsWith(ApplyLibrarySettings.PREFIX)) {
            throw user.error(use + ", a setting of ROCm's libraries; link the oclc_*.bc file that defines it");
        }
        if (!isAddress && fixup.type().isAbsolute()) {
            throw user.error(use + " by a 32-bit address, which a code object cannot hold");
        }
    }
}
