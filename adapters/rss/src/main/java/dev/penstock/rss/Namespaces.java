package dev.penstock.rss;

import java.util.stream.Stream;
import org.jdom2.Namespace;

/** The XML vocabularies of feeds, each under its usual prefix. */
final class Namespaces {
  static final Namespace ATOM = Namespace.getNamespace("atom", "http://www.w3.org/2005/Atom");
  static final Namespace CONTENT =
      Namespace.getNamespace("content", "http://purl.org/rss/1.0/modules/content/");
  static final Namespace DC = Namespace.getNamespace("dc", "http://purl.org/dc/elements/1.1/");
  static final Namespace DC_TERMS = Namespace.getNamespace("dcterms", "http://purl.org/dc/terms/");
  static final Namespace ITUNES =
      Namespace.getNamespace("itunes", "http://www.itunes.com/dtds/podcast-1.0.dtd");
  static final Namespace MEDIA = Namespace.getNamespace("media", "http://search.yahoo.com/mrss/");
  static final Namespace RDF =
      Namespace.getNamespace("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#");
  static final Namespace RSS_1 = Namespace.getNamespace("rss", "http://purl.org/rss/1.0/");
  static final Namespace XHTML = Namespace.getNamespace("xhtml", "http://www.w3.org/1999/xhtml");

  private Namespaces() {}

  /**
   * What a prefix stands for. A usual prefix has its usual meaning where it is not declared, or is
   * declared with https or another slip in the address.
   */
  static Namespace of(String prefix, String uri) {

    return Stream.of(Namespace.XML_NAMESPACE, ATOM, CONTENT, DC, DC_TERMS, ITUNES, MEDIA, RDF)
        .filter(usual -> usual.getPrefix().equals(prefix))
        .filter(usual -> uri.isEmpty() || core(uri).equalsIgnoreCase(core(usual.getURI())))
        .findFirst()
        .orElseGet(() -> Namespace.getNamespace(prefix, uri.isEmpty() ? "urn:undeclared" : uri));
  }

  private static String core(String uri) {
    return uri.substring(uri.indexOf(':') + 1, uri.length() - (uri.endsWith("/") ? 1 : 0));
  }
}
