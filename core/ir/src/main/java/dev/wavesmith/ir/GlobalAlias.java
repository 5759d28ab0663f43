package dev.wavesmith.ir;

/** A second name for a global, or for an address within one. */
public final class GlobalAlias extends GlobalValue {
    private Constant aliasee;

    GlobalAlias(IrModule module, String name, Type valueType, Constant aliasee) {
        super(module, name, valueType, aliasee.type().addressSpace());
        this.aliasee = aliasee;
    }

    public Constant aliasee() {
        return aliasee;
    }

    public void setAliasee(Constant aliasee) {
        this.aliasee = aliasee;
    }

    @Override
    public boolean isDeclaration() {
        return false;
    }
}
