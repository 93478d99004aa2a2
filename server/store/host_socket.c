#include "server/store/host_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/message.h"

enum {
    MAX_PACKET_BYTES = 16 * 1024,
    WAITING_COMMANDS = 16,
    KEPT_NAME_BYTES = 64
};

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} FileAttachment;

// An address holds only 107 bytes, so it goes through the open folder, which the caller closes.
static int find_address(const char *store_path, struct sockaddr_un *address) {
    g_autofree char *path = realpath(store_path, NULL);
    if (!path)
        return -1;
    g_autofree char *folder_path = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    int folder = open(folder_path, O_PATH | O_CLOEXEC);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    g_snprintf(address->sun_path, sizeof address->sun_path, "/proc/self/fd/%d/%s-socket", folder,
               strlen(name) <= KEPT_NAME_BYTES ? name : hash);
    return folder;
}

static bool listen_at(int socket, const struct sockaddr_un *address) {
    unlink(address->sun_path); // a killed server's
    return fchmod(socket, 0600) == 0 &&
           bind(socket, (const struct sockaddr *)address, sizeof *address) == 0 &&
           listen(socket, WAITING_COMMANDS) == 0;
}

static int open_socket(const char *store_path, bool listens, GError **error) {
    struct sockaddr_un address;
    int folder = find_address(store_path, &address);
    int made = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | (listens ? SOCK_NONBLOCK : 0), 0);
    if (folder < 0 ||
        !(listens ? listen_at(made, &address)
                  : connect(made, (struct sockaddr *)&address, sizeof address) == 0)) {
        error_failure(error, "Cannot %s the socket beside the store %s: %s.%s",
                      listens ? "make" : "reach the server by", store_path, g_strerror(errno),
                      listens ? "" : " A server of 1.0.0 has none: stop it first.");
        close(made);
        made = -1;
    }
    close(folder);
    return made;
}

int host_socket_listen(const char *store_path, GError **error) {
    return open_socket(store_path, true, error);
}

int host_socket_connect(const char *store_path, GError **error) {
    return open_socket(store_path, false, error);
}

void host_socket_remove(const char *store_path) {
    struct sockaddr_un address;
    int folder = find_address(store_path, &address);
    if (folder < 0)
        return;
    unlink(address.sun_path);
    close(folder);
}

bool host_socket_send(int socket, const ProtobufCMessage *message, int file) {
    g_autoptr(GBytes) bytes = message_pack(message);
    // The first byte keeps an empty message from looking like the end.
    struct iovec parts[] = {{"P", 1},
                            {(void *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}};
    FileAttachment attachment = {.bytes = {0}};
    attachment.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&attachment.header), &file, sizeof file);
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = G_N_ELEMENTS(parts),
                            .msg_control = &attachment,
                            .msg_controllen = file >= 0 ? sizeof attachment : 0};
    return sendmsg(socket, &packet, MSG_NOSIGNAL) > 0;
}

void *host_socket_receive(int socket, const ProtobufCMessageDescriptor *type, int *file) {
    uint8_t bytes[MAX_PACKET_BYTES];
    FileAttachment attachment;
    struct msghdr packet = {.msg_iov = &(struct iovec){bytes, sizeof bytes},
                            .msg_iovlen = 1,
                            .msg_control = &attachment,
                            .msg_controllen = file ? sizeof attachment : 0};
    ssize_t size = recvmsg(socket, &packet, MSG_CMSG_CLOEXEC);
    if (file)
        *file = -1;
    if (size <= 0)
        return NULL;
    if (file && CMSG_FIRSTHDR(&packet))
        memcpy(file, CMSG_DATA(&attachment.header), sizeof *file);
    return protobuf_c_message_unpack(type, NULL, (size_t)size - 1, bytes + 1);
}
