package dev.penstock.api.internal;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where names become paths. A process that is part of a cluster gives them further meanings. */
public final class FileNames {
  private static final Pattern URL_ROOT =
      Pattern.compile("\\s*+(([A-Za-z][A-Za-z0-9+.-]+)://[^/]*+)/?");
  private static final Pattern WEB = Pattern.compile("(?i)https?");
  private static volatile @Nullable Resolver resolver;

  /** The files of a cluster. */
  public interface Resolver {
    /** The top folder of a file system, given as {@code scheme://authority}. */
    Path rootOf(String address);

    /** A name with no scheme. */
    Path local(String name);
  }

  private FileNames() {}

  /** It holds for the whole process from now on. */
  public static void resolveWith(Resolver cluster) {
    resolver = cluster;
  }

  /** As {@link Location#path}. */
  public static Path path(String name) {
    Resolver cluster = resolver;
    Matcher url = URL_ROOT.matcher(name);
    if (!url.lookingAt()) {
      return cluster == null ? Path.of(name) : cluster.local(name);
    }
    if (cluster == null || WEB.matcher(url.group(2)).matches()) {
      throw refusal(name, "read here");
    }
    return cluster.rootOf(url.group(1)).resolve(name.substring(url.end()));
  }

  /** The path of a file that is to be written. */
  public static Path target(Location location) {
    if (location.text().isBlank()) {
      throw ErrorCode.BAD_ARGUMENT.error("the path is empty.", "Give the path of a file.");
    }
    if (!location.namesFiles()) {
      throw refusal(location.text(), "written to");
    }
    return path(location.text().replace('\\', location.isUrl() ? '/' : File.separatorChar));
  }

  /** Whether this URL is one for the cluster's file systems. */
  public static boolean reaches(String url) {
    return resolver != null && isForCluster(URL_ROOT.matcher(url));
  }

  private static boolean isForCluster(Matcher url) {
    return url.lookingAt() && !WEB.matcher(url.group(2)).matches();
  }

  /** The start of a URL, up to its first name. */
  static String rootIn(String url) {
    Matcher root = URL_ROOT.matcher(url);
    return root.lookingAt() ? root.group() : "";
  }

  /** It does not repeat the URL, which may hold a password. */
  static PenstockException refusal(String url, String use) {
    Matcher root = URL_ROOT.matcher(url);
    return isForCluster(root)
        ? ErrorCode.BAD_ARGUMENT.error(
            "a URL with " + root.group(2) + ":// cannot be " + use + " without Spark.",
            "Give the path of a file. With --spark, Hadoop's file systems can be used too.")
        : ErrorCode.BAD_ARGUMENT.error("a URL cannot be " + use + ".", "Give the path of a file.");
  }
}
