package dev.penstock.engine.folder;

/** Tells whether Java can be compiled here, without touching classes that a JRE may lack. */
public final class Javac {
  private Javac() {}

  public static boolean isPresent() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
  }
}
