package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.h2.server.AcceptedSessions;

/**
 * How the owner of a workspace serves other processes: on loopback only, and only to those who can
 * read the key, which is in a file that is private to the user.
 */
final class GuestServer {
  private static final String ADDRESS_FILE = "owner";
  private static final int KEY_BYTES = 32;
  private static final int BACKLOG = 64;
  private static final int HANDSHAKE_MILLIS = 10_000;

  private final Path addressFile;
  private final ServerSocket listener;
  private final AcceptedSessions sessions;
  private final Set<Socket> guests = new HashSet<>();

  private final OpenDatabase owned;
  private final Runnable afterGuest;

  GuestServer(Path folder, String database, OpenDatabase owned, Runnable afterGuest)
      throws IOException {
    this.owned = owned;
    this.afterGuest = afterGuest;
    byte[] random = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(random);
    String key = HexFormat.of().formatHex(random);
    addressFile = folder.resolve(ADDRESS_FILE);
    sessions = new AcceptedSessions(key, database, WriteTurns::joinOnceAsked);
    listener = new ServerSocket(0, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    try {
      writePrivately(listener.getLocalPort() + "/" + key);
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    startDaemon("penstock-workspace", this::acceptGuests);
  }

  /** The owner's URL. Empty while it is still starting, or already leaving. */
  static Optional<String> urlOfOwner(Path folder) throws IOException {
    try {
      return Optional.of(Files.readString(folder.resolve(ADDRESS_FILE)))
          .filter(address -> address.matches("\\d+/\\p{XDigit}+"))
          .map(address -> "jdbc:h2:tcp://127.0.0.1:" + address);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private void writePrivately(String address) throws IOException {
    // A temporary file is the user's alone on POSIX systems. On Windows it inherits, until told not
    // to.
    Path draft =
        Files.createTempFile(requireNonNull(addressFile.getParent()), ADDRESS_FILE, ".new");
    AclFileAttributeView access = Files.getFileAttributeView(draft, AclFileAttributeView.class);
    if (access != null) {
      access.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(access.getOwner())
                  .setPermissions(AclEntryPermission.values())
                  .build()));
    }
    Files.move(Files.writeString(draft, address), addressFile, StandardCopyOption.ATOMIC_MOVE);
  }

  private void acceptGuests() {
    while (!listener.isClosed()) {
      try {
        admit(listener.accept());
      } catch (IOException e) {
        // Either we are closing, or that one guest will try again.
      }
    }
  }

  private synchronized void admit(Socket socket) throws IOException {
    if (listener.isClosed()) {
      socket.close();
      return;
    }
    guests.add(socket);
    socket.setTcpNoDelay(true);
    startDaemon("penstock-guest", () -> serve(socket));
  }

  private void serve(Socket socket) {
    try (socket) {
      // H2 would open it for the guest, but without our settings and our recovery.
      owned.reopenIfCrashed();
      sessions.serve(socket, HANDSHAKE_MILLIS);
    } catch (IOException | SQLException e) {
      // A guest that has gone is rolled back by H2. One that was not let in tries again.
    } finally {
      synchronized (this) {
        guests.remove(socket);
      }
    }
    afterGuest.run();
  }

  boolean isClosed() {
    return listener.isClosed();
  }

  /** Stops serving, unless a guest is in the middle of a statement or a transaction. */
  synchronized boolean closeIfIdle() {
    if (guests.isEmpty()) {
      close();
    }
    return guests.isEmpty();
  }

  /** Stops serving, and cuts off any guests. */
  synchronized void close() {
    try {
      listener.close();
      for (Socket guest : guests) {
        guest.close();
      }
      Files.deleteIfExists(addressFile);
    } catch (IOException e) {
      // The next owner writes over a stale address.
    }
  }

  static void startDaemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
