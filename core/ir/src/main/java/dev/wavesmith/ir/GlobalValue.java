package dev.wavesmith.ir;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Internal;
import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, variable or alias. As an operand it stands for its address. It keeps no list of its users. */
public abstract sealed class GlobalValue extends Constant permits Function, GlobalVariable, GlobalAlias {
    /** Whether the address matters, or only the contents. */
    public enum UnnamedAddress {
        NONE,
        LOCAL,
        GLOBAL
    }

    private final IrModule module;
    String name;
    private Type valueType;
    private Linkage linkage = Linkage.EXTERNAL;
    private Visibility visibility = Visibility.DEFAULT;
    private UnnamedAddress unnamedAddress = UnnamedAddress.NONE;
    private boolean dsoLocal;
    private DllStorage storageClass = DllStorage.DEFAULT;
    private long alignment;
    private String section = "";
    private String comdat = "";
    private List<Attachment> attachments = List.of();
    private AttributeList attributes = AttributeList.EMPTY;
    private @Nullable SourcePosition position;

    GlobalValue(IrModule module, String name, Type valueType, int addressSpace) {
        super(module.pointerTo(valueType, addressSpace));
        this.module = module;
        this.name = name;
        this.valueType = valueType;
    }

    public final IrModule module() {
        return module;
    }

    @Override
    public final String name() {
        return name;
    }

    /** The type of what is at the address. */
    public final Type valueType() {
        return valueType;
    }

    /** Changes the type in place. The caller sees to it that the contents and every user agree. */
    @Internal
    public void setValueType(Type valueType) {
        this.valueType = valueType;
        this.type = module.pointerTo(valueType, addressSpace());
    }

    public final int addressSpace() {
        return type.addressSpace();
    }

    /** Whether another module defines it. */
    public abstract boolean isDeclaration();

    public final Linkage linkage() {
        return linkage;
    }

    public final void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    public final Visibility visibility() {
        return visibility;
    }

    public final void setVisibility(Visibility visibility) {
        this.visibility = visibility;
    }

    public final UnnamedAddress unnamedAddress() {
        return unnamedAddress;
    }

    public final void setUnnamedAddress(UnnamedAddress unnamedAddress) {
        this.unnamedAddress = unnamedAddress;
    }

    public final DllStorage storageClass() {
        return storageClass;
    }

    public final void setStorageClass(DllStorage storageClass) {
        this.storageClass = storageClass;
    }

    /** Whether it was marked {@code dso_local}, or its linkage or visibility implies that. */
    public final boolean isDsoLocal() {
        return dsoLocal || linkage.isLocal() || (visibility != Visibility.DEFAULT && linkage != Linkage.EXTERN_WEAK);
    }

    public final void setDsoLocal(boolean dsoLocal) {
        this.dsoLocal = dsoLocal;
    }

    /** In bytes; 0 if none was given. See {@link DataLayout#alignment(GlobalVariable)}. */
    public final long alignment() {
        return alignment;
    }

    public final void setAlignment(long alignment) {
        this.alignment = alignment;
    }

    /** Empty for the default section. */
    public final String section() {
        return section;
    }

    public final void setSection(String section) {
        this.section = section;
    }

    /** A key of {@link IrModule#comdats()}, or empty. */
    public final String comdat() {
        return comdat;
    }

    public final void setComdat(String comdat) {
        this.comdat = comdat;
    }

    public final AttributeList attributeList() {
        return attributes;
    }

    public final void setAttributeList(AttributeList attributes) {
        this.attributes = attributes;
    }

    /** The attributes of the function or variable itself. */
    public final AttributeSet attributes() {
        return attributes.function();
    }

    public final void addAttribute(Attribute attribute) {
        attributes = attributes.withFunction(attributes.function().with(attribute));
    }

    @Internal
    public final void removeAttribute(String key) {
        attributes = attributes.withFunction(attributes.function().without(key));
    }

    /** All attached metadata, {@code dbg} included. */
    public final List<Attachment> attachments() {
        return attachments;
    }

    public final void setAttachments(List<Attachment> attachments) {
        this.attachments = List.copyOf(attachments);
    }

    public final @Nullable MetadataNode metadata(String kind) {
        return Attachment.find(attachments, kind);
    }

    /** Attaches a node, or with null removes it. */
    public final void setMetadata(String kind, @Nullable MetadataNode node) {
        attachments = Attachment.with(attachments, kind, node);
    }

    public final @Nullable SourcePosition position() {
        return position;
    }

    public final void setPosition(@Nullable SourcePosition position) {
        this.position = position;
    }

    /** Takes everything but the name, type and contents from another global. */
    @Internal
    public void copyPropertiesFrom(GlobalValue other) {
        linkage = other.linkage;
        visibility = other.visibility;
        unnamedAddress = other.unnamedAddress;
        dsoLocal = other.dsoLocal;
        storageClass = other.storageClass;
        alignment = other.alignment;
        section = other.section;
        comdat = other.comdat;
        attachments = other.attachments;
        attributes = other.attributes;
        position = other.position;
    }

    /** An error that points at this global, for the caller to throw. */
    @Internal
    public final CompileException error(String message) {
        return new CompileException(
                position, position != null ? message : module.name() + ": in " + this + ": " + message);
    }

    @Override
    public final String toString() {
        return "@" + Names.quote(name);
    }
}
