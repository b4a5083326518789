package dev.penstock.transforms;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Changes the case or the Unicode form of a text column. */
@Plugin(
    name = "character_map",
    doc = "Changes the case or the Unicode form of a text column.",
    selfContained = true)
public record CharacterMap(
    @Property(doc = "the text column") String column,
    @Property(doc = "lower, upper, title, nfc, nfd, nfkc or nfkd") Mapping mapping,
    @Property(doc = "the language whose rules of case apply, such as 'tr'") Optional<String> locale,
    @Property(doc = "the name of a new column; without it the column is changed in place")
        Optional<String> output)
    implements Transform {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}'’]*");

  /** What is done to the text. */
  public enum Mapping {
    LOWER,
    UPPER,
    TITLE,
    NFC,
    NFD,
    NFKC,
    NFKD
  }

  @Override
  public Step bind(Binder binder) {
    Column text = binder.input(column);
    if (text.type().kind() != Type.Kind.VARCHAR) {
      throw ErrorCode.WRONG_TYPE.error(
          "column " + text.name() + " is " + text.type() + ", not text.",
          "Select CAST(... AS VARCHAR) of it first.");
    }
    UnaryOperator<String> map = operator();
    // The result has no limit on its length, since text can grow: ß becomes SS.
    Column mapped =
        output
            .filter(name -> !name.equalsIgnoreCase(text.name()))
            .map(name -> binder.output(name, Type.VARCHAR))
            .orElseGet(() -> binder.replace(text, Type.VARCHAR));
    return (batch, task) -> {
      Vector from = batch.vector(text);
      Vector to = batch.vector(mapped);
      for (int row = 0; row < batch.size(); row++) {
        if (!from.isNull(row)) {
          to.setText(row, map.apply(from.getText(row)));
        }
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  private UnaryOperator<String> operator() {
    Locale rules = locale.map(CharacterMap::language).orElse(Locale.ROOT);
    return switch (mapping) {
      case LOWER -> text -> text.toLowerCase(rules);
      case UPPER -> text -> text.toUpperCase(rules);
      case TITLE -> text -> WORD.matcher(text).replaceAll(word -> titled(word.group(), rules));
      case NFC, NFD, NFKC, NFKD -> {
        if (locale.isPresent()) {
          throw ErrorCode.BAD_ARGUMENT.error(
              "a normal form is the same in every language.", "Leave locale out.");
        }
        Normalizer.Form form = Normalizer.Form.valueOf(mapping.name());
        yield text -> Normalizer.normalize(text, form);
      }
    };
  }

  private static Locale language(String tag) {
    Locale locale = Locale.forLanguageTag(tag.strip().replace('_', '-'));
    if (!List.of(Locale.getISOLanguages()).contains(locale.getLanguage())) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(tag) + " is not a value for locale.",
          "Give a language's two letters, as in 'tr' or 'de-CH'.");
    }
    return locale;
  }

  private static String titled(String word, Locale rules) {
    int first = word.codePointAt(0);
    String initial = Character.toString(first);
    // Only upper-casing knows the language; only title-casing knows digraphs such as ǆ.
    String upper = initial.toUpperCase(rules);
    String capital =
        upper.equals(initial.toUpperCase(Locale.ROOT))
            ? Character.toString(Character.toTitleCase(first))
            : upper;
    // The word is lowered whole, because a sigma's form depends on what precedes it.
    return capital + word.toLowerCase(rules).substring(initial.toLowerCase(rules).length());
  }
}
